import argparse
from pathlib import Path

from benchmarks.speed.against_peers import compare_commands, compare_servers
from benchmarks.speed.growth import measure_copies, measure_endurance, measure_size
from benchmarks.speed.width import measure_width


def folder(text: str) -> Path:
    return Path(text).resolve()


parser = argparse.ArgumentParser(
    description="Use a quiet machine, and a copy of the sources: files are changed for a while."
)
studies = parser.add_subparsers(dest="study", required=True)
peers = studies.add_parser("peers", help="Kindred beside PMD CPD and jscpd")
peers.add_argument("root", type=folder)
peers.add_argument("--pmd", type=Path, required=True)
peers.add_argument("--jscpd", type=folder, required=True)
peers.add_argument("--rounds", type=int, default=3)
growth = studies.add_parser("growth", help="workspaces of rising size, and one method copied many times")
growth.add_argument("roots", type=folder, nargs="+")
endurance = studies.add_parser("endurance", help="a branch switch, many edits, and rest")
endurance.add_argument("root", type=folder)
endurance.add_argument("--edits", type=int, default=10_000)
width = studies.add_parser("width", help="every feature through every front")
width.add_argument("root", type=folder)
width.add_argument("--long-file", type=folder, help="also edit in this file of the workspace")
arguments = parser.parse_args()

match arguments.study:
    case "peers":
        compare_commands(arguments.root, arguments.pmd, arguments.jscpd, arguments.rounds)
        compare_servers(arguments.root, arguments.jscpd, arguments.rounds)
    case "growth":
        for root in arguments.roots:
            measure_size(root)
        measure_copies()
    case "endurance":
        measure_endurance(arguments.root, arguments.edits)
    case "width":
        measure_width(arguments.root, arguments.long_file)
