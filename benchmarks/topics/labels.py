"""Shows a random sample of classes with their labels, and scores those that `labels.tsv` has a verdict for.

A verdict is `right` if the label tells a newcomer what the class is about or what kind of thing it is, and `wrong` if
it would mislead or shares only an incidental word. The verdicts are model-labelled, from what this script prints.
"""

from collections import Counter
from pathlib import Path
from random import Random

from benchmarks.tables import read_table
from benchmarks.topics.applications import Application, argument_parser
from kindred_analysis.syntax.javadoc import first_sentence
from kindred_analysis.topics.labels import label_of, own_words
from kindred_analysis.topics.model import NO_TOPIC, default_parameters, fit_topics

SAMPLE = 50


def labelled_sample(application, untuned):
    parameters = default_parameters(len(application.subjects)) if untuned else application.tuned()[0]
    model = fit_topics(application.subjects, parameters)
    for row in Random(2).sample(range(len(application.classes)), SAMPLE):
        subject = application.subjects[row]
        topic = model.topic_of(subject, model.mix(subject))
        source, words = ("own words", own_words(subject)) if topic == NO_TOPIC else ("topic", model.names[topic].label)
        yield *application.classes[row], source, label_of(words)


if __name__ == "__main__":
    parser = argument_parser(__doc__, ["AntennaPod/AntennaPod", "apache/zookeeper", "halo-dev/halo"])
    parser.add_argument("--untuned", action="store_true")
    arguments = parser.parse_args()
    rows = read_table(Path(__file__).with_suffix(".tsv"))
    verdicts = {(row["class"], row["label"]): row["verdict"] for row in rows}
    for name in arguments.applications:
        tally = Counter()
        for file, unit, source, label in labelled_sample(Application(arguments.checkouts / name), arguments.untuned):
            verdict = verdicts.get((unit.symbol, label), "unread")
            tally[f"{source} {verdict}"] += 1
            print(verdict, unit.symbol, label, source, first_sentence(file.doc(unit))[:80], sep="\t")
        print(name, dict(sorted(tally.items())), flush=True)
