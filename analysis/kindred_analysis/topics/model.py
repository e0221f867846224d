"""A workspace's topics: fitted once, then asked about any class."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from kindred_analysis.topics.corpus import document_of, term_rarities
from kindred_analysis.topics.labels import topic_words
from kindred_analysis.topics.lda import Lda, Shares, fit_lda
from kindred_analysis.topics.parameters import LdaParameters
from kindred_analysis.topics.subjects import Subject

NO_TOPIC = -1
_MIN_SHARE = 0.25
_LOYALTY = 2.0
"""A class leaves its topic only for one with this many times the share, so that a near tie does not flicker."""


@dataclass(frozen=True, slots=True)
class TopicModel:
    lda: Lda
    rarities: dict[str, float]
    words: list[list[str]]
    """For each topic, those of its label first. Empty for one that too few classes are about."""

    def mix(self, subject: Subject) -> Shares:
        """The share of each topic that has a label; all zero for a class with no known word."""
        document = document_of(subject, self.rarities)
        labelled = np.array([bool(words and document) for words in self.words])
        return np.asarray(self.lda.infer(document) * labelled)


def topic_for(mix: Shares, home: int = NO_TOPIC) -> int:
    """`home` is the class's topic when the model was fitted."""
    shares = mix * np.where(np.arange(len(mix)) == home, _LOYALTY, 1.0)
    return int(shares.argmax()) if shares.max() >= _MIN_SHARE else NO_TOPIC


def default_parameters(classes: int) -> LdaParameters:
    return LdaParameters(k=max(2, min(round(2.5 * math.sqrt(classes)), classes // 4)))


def fit_topics(
    subjects: Sequence[Subject], parameters: LdaParameters, on_iteration: Callable[[int], None] = lambda done: None
) -> TopicModel:
    rarities = term_rarities(subjects)
    documents = [document_of(subject, rarities) for subject in subjects]
    lda, _ = fit_lda(documents, parameters, on_iteration=on_iteration)
    groups: list[list[Subject]] = [[] for _ in range(parameters.k)]
    for subject, document in zip(subjects, documents, strict=True):
        if document and (topic := topic_for(lda.infer(document))) != NO_TOPIC:
            groups[topic].append(subject)
    return TopicModel(lda, rarities, topic_words(groups, rarities))
