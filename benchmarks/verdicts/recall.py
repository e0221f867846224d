"""What the shipped model finds: the cases, copies planted in applications, and what the candidate search loses."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.verdicts.cases import score_case
from benchmarks.verdicts.examples import HERE, Pool, main_sources
from benchmarks.verdicts.planting import plant_copies
from kindred_analysis.findings import HINT_CONFIDENCE, WARNING_CONFIDENCE
from kindred_analysis.matching.judging import judge
from kindred_analysis.matching.pair_graph import PairGraph
from kindred_analysis.members import member_of
from kindred_server.engine.workspace import Workspace
from kindred_server.system.cache import Cache

PLANTS = 100
THRESHOLDS = {"warnings": WARNING_CONFIDENCE, "with hints": HINT_CONFIDENCE}


def score_cases() -> None:
    cases = sorted(path.parent for path in (HERE.parent.parent / "tests/cases").glob("*/expect.json"))
    for label, threshold in THRESHOLDS.items():
        with TemporaryDirectory() as scratch:
            scores = [score_case(case, Path(scratch), threshold) for case in cases]
        found, expected = sum(score.found for score in scores), sum(score.expected for score in scores)
        print(f"cases, {label}: {found} of {expected}, {sum(len(score.false_alarms) for score in scores)} false alarms")


def score_plants(root: Path) -> None:
    plants = list(plant_copies(main_sources(root), PLANTS, seed=99))
    workspace = Workspace(root, cache=Cache(enabled=False))
    workspace.refresh()
    workspace.set_buffers({plant.copy[0].path: plant.copy[0].text.decode() for plant in plants})
    warned = {member for finding in workspace.findings() if finding.is_warning for member in finding.members}
    print(f"{root.name}: {sum(member_of(*plant.copy) in warned for plant in plants)} of {len(plants)} copies warned of")


def score_candidates(root: Path) -> None:
    pool = Pool(main_sources(root), ["method"])
    methods, graph = pool.units, PairGraph("method")
    graph.replace(pool.files, methods)
    graph.settle(pool.files, lambda done, total: None)
    left, right = np.triu_indices(len(methods.items), 1)
    links = [
        (one, other, link)
        for one, other, link in judge("method", methods, methods, left, right, pool.files, HINT_CONFIDENCE)
        if link.ruled(methods.items[one], methods.items[other], pool.files, frozenset()).rule is None
    ]
    print(f"{root.name}: {len(left)} pairs of methods")
    for label, threshold in THRESHOLDS.items():
        exact = [other in graph.links.get(one, ()) for one, other, link in links if link.confidence >= threshold]
        print(f"  {label}: {exact.count(False)} of {len(exact)} matching pairs lost")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("applications", type=Path, nargs="*", help="ones that the model was not fitted to")
    applications = parser.parse_args().applications
    score_cases()
    for root in applications:
        score_plants(root)
        score_candidates(root)


if __name__ == "__main__":
    main()
