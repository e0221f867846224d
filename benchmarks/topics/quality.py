"""Compares tuned topics with the paper's heuristics and gensim's defaults, all fitted on the same documents."""

import numpy as np
from gensim.corpora import Dictionary
from gensim.models import LdaModel
from sklearn.metrics import adjusted_mutual_info_score

from benchmarks.topics.applications import Application, argument_parser
from kindred_analysis.topics.lda import fit_lda
from kindred_analysis.topics.model import NO_TOPIC, default_parameters, fit_topics
from kindred_analysis.topics.parameters import LdaParameters

TOP_TERMS = 10
APPLICATIONS = ["AntennaPod/AntennaPod", "apache/zookeeper", "halo-dev/halo", "traccar/traccar"]


def npmi(terms, subjects):
    """The mean over pairs of terms, which occur together where one class has both."""
    having = np.array([[term in subject.weights for term in terms] for subject in subjects], dtype=float)
    joint = having.T @ having / len(subjects) + 1e-12
    scores = np.log(joint / np.outer(joint.diagonal(), joint.diagonal())) / -np.log(joint)
    return scores[np.triu_indices(len(terms), 1)].mean()


def gibbs(documents, parameters, **options):
    lda, mixes = fit_lda(documents, parameters, **options)
    return mixes.argmax(axis=1), lambda topic: lda.top_terms(topic, TOP_TERMS)


def gensim_default(documents):
    dictionary = Dictionary(documents)
    corpus = [dictionary.doc2bow(document) for document in documents]
    model = LdaModel(corpus, id2word=dictionary, random_state=0)
    return model.inference(corpus)[0].argmax(axis=1), lambda t: [term for term, _ in model.show_topic(t, TOP_TERMS)]


def report(application):
    documents, subjects, count = application.documents, application.subjects, len(application.subjects)
    packages = [file.package for file, _ in application.classes]
    tuned, _, _ = application.tuned()
    print(f"  {count} classes in {len(set(packages))} packages; tuned to {tuned}")
    models = {
        "Kindred, tuned": gibbs(documents, tuned),
        "Kindred, untuned": gibbs(documents, default_parameters(count)),
        "gensim's default": gensim_default(documents),
    }
    for name, k in (("2", 2), ("n/2", count // 2), ("n", count)):
        heuristic = LdaParameters(k, 500, 50 / k, 0.1)
        models[f"k = {name}, last state"] = gibbs(documents, heuristic, samples=1)
        models[f"k = {name}, averaged"] = gibbs(documents, heuristic)
    for name, (dominant, top_terms) in models.items():
        # A topic that no class is about would only add noise, most of all to the heuristics.
        coherence = np.mean([npmi(top_terms(topic), subjects) for topic in np.unique(dominant)])
        print(f"  {name:20} NPMI {coherence:.3f}  AMI {adjusted_mutual_info_score(packages, dominant):.3f}")
    model = fit_topics(subjects, tuned)
    shown = np.array([model.topic_of(subject, model.mix(subject)) for subject in subjects])
    agreement = adjusted_mutual_info_score(packages, np.where(shown == NO_TOPIC, -1 - np.arange(count), shown))
    print(f"  as shown: AMI {agreement:.3f}; {np.mean(shown != NO_TOPIC):.0%} of classes have a topic", flush=True)


if __name__ == "__main__":
    arguments = argument_parser(__doc__, APPLICATIONS).parse_args()
    for name in arguments.applications:
        print(name)
        report(Application(arguments.checkouts / name))
