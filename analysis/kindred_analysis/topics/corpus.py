"""Turns classes into the documents that LDA reads."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from xxhash import xxh3_64_intdigest

from kindred_analysis.syntax.declarations import Files, JavaFile, Unit
from kindred_analysis.syntax.layout import is_generated, is_test
from kindred_analysis.topics.lda import Document
from kindred_analysis.topics.subjects import Subject

MIN_CLASSES = 12
MAX_CLASSES = 4000
"""More are sampled."""
_TERMS = 30
_MAX_REPEATS = 4


def top_level_types(file: JavaFile) -> list[Unit]:
    return [unit for unit in file.units if unit.parent < 0 and unit.level == "type"]


def shaping_classes(files: Files) -> list[tuple[JavaFile, Unit]]:
    """The classes that topics are fitted on. The sample goes by a hash of the name, so it changes as little as they."""
    written = (file for file in files.values() if not is_test(file) and not is_generated(file))
    classes = [(file, unit) for file in written for unit in top_level_types(file)]
    return sorted(classes, key=lambda entry: (xxh3_64_intdigest(entry[1].symbol.encode()), entry[0].path))[:MAX_CLASSES]


def term_rarities(subjects: Sequence[Subject]) -> dict[str, float]:
    """The inverse document frequency of each term that links classes: one that a single class has does not."""
    having = Counter(term for subject in subjects for term in subject.weights)
    # Capped, or the terms that two classes share would crowd out those that make a topic.
    return {term: math.log1p(len(subjects) / (n + len(subjects) / 50)) for term, n in sorted(having.items()) if n > 1}


def strengths(subject: Subject, rarities: Mapping[str, float]) -> dict[str, float]:
    """TF-IDF."""
    return {term: weight * rarities[term] for term, weight in subject.weights.items() if term in rarities}


def document_of(subject: Subject, rarities: Mapping[str, float]) -> Document:
    """The strongest terms, repeated by strength, since a Gibbs sampler can only count.

    So a large class weighs no more than a small one, and costs no more.
    """
    strongest = sorted(((amount, term) for term, amount in strengths(subject, rarities).items()), reverse=True)[:_TERMS]
    repeats = {term: round(_MAX_REPEATS * math.sqrt(strength / strongest[0][0])) for strength, term in strongest}
    return list(Counter(repeats).elements())
