"""Compares the genetic algorithm with random search: the same ranges, start and number of evaluations."""

from random import Random

from msgspec.structs import astuple

from benchmarks.topics.applications import Application, argument_parser
from kindred_analysis.topics.model import default_parameters
from kindred_analysis.tuning.lda_ga import TopicFitness, topic_genes

if __name__ == "__main__":
    parser = argument_parser(__doc__, ["AntennaPod/AntennaPod", "apache/zookeeper"])
    parser.add_argument("--seeds", type=int, default=2)
    arguments = parser.parse_args()
    for name in arguments.applications:
        application = Application(arguments.checkouts / name)
        fitness, genes = TopicFitness(application.documents), topic_genes(len(application.subjects))
        untuned = fitness(astuple(default_parameters(len(application.subjects))))
        for seed in range(arguments.seeds):
            _, genetic, evaluations = application.tuned(seed)
            random = Random(seed)
            drawn = [fitness(tuple(gene.draw(random) for gene in genes)) for _ in range(evaluations - 1)]
            scores = f"untuned {untuned:.4f}, genetic {genetic:.4f}, random {max(untuned, *drawn):.4f}"
            print(f"{name}, seed {seed}, {evaluations} evaluations: {scores}", flush=True)
