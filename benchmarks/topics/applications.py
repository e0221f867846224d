"""The applications that topics are measured on."""

from argparse import ArgumentParser
from pathlib import Path

from kindred_analysis.topics.corpus import document_of, shaping_classes, term_rarities
from kindred_analysis.tuning.lda_ga import tune_topics
from kindred_server.engine.topic_placement import read_subjects
from kindred_server.engine.workspace import Workspace

EVALUATIONS = 40
"""A count rather than a time, so that the figures repeat."""


def argument_parser(description, default_applications):
    parser = ArgumentParser(description=description)
    parser.add_argument("--checkouts", type=Path, required=True, help="a folder laid out as OWNER/NAME")
    parser.add_argument("applications", nargs="*", metavar="OWNER/NAME", default=default_applications)
    return parser


class Application:
    def __init__(self, root):
        workspace = Workspace(root)
        workspace.refresh()
        self.classes = shaping_classes(workspace.snapshot.files)
        self.subjects = list(read_subjects(self.classes))
        self.rarities = term_rarities(self.subjects)
        self.documents = [document_of(subject, self.rarities) for subject in self.subjects]

    def tuned(self, seed=0):
        """The parameters that the product finds, their fitness, and the evaluations that it took."""
        scores = []

        def counting(fitness, genomes):
            for genome in genomes:
                scores.append(fitness(genome))
                yield scores[-1]

        parameters, _, fitness = tune_topics(
            self.subjects, seed=seed, mapper=counting, stop=lambda: len(scores) >= EVALUATIONS
        )
        return parameters, fitness, len(scores)
