"""Names topics, and single classes, in words as people wrote them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from kindred_analysis.java.declarations import JavaFile, Unit
from kindred_analysis.terms.background import rarity
from kindred_analysis.terms.counts import column
from kindred_analysis.topics.lda import fit_lda
from kindred_analysis.topics.parameters import LdaParameters
from kindred_analysis.topics.subjects import Subject, subjects_of

LABEL_WORDS = 4
TOPIC_WORDS = 10
_MIN_MEMBERS = 3
_SHARE_LEFT = 0.7
"""Of a class's vote, once the label has a word for it."""
_ONE_CLASS = LdaParameters(k=2, iterations=50, alpha=0.5, beta=0.1)
_MAX_METHODS = 100


def label_of(words: Sequence[str]) -> str:
    return ", ".join(words[:LABEL_WORDS])


def topic_words(groups: Sequence[Sequence[Subject]], rarities: Mapping[str, float]) -> list[list[str]]:
    """Words for each group of classes, those of its label first. No two labels have the same words.

    A group that cannot be given three words of its own gets none.
    """
    everyone = [subject for group in groups for subject in group]
    prominent = frozenset().union(*(subject.prominent for subject in everyone))
    taken: set[frozenset[str]] = set()
    result: list[list[str]] = [[] for _ in groups]
    for place, group in sorted(enumerate(groups), key=lambda entry: -len(entry[1])):
        terms = _covering_terms(group, rarities, prominent) if len(group) >= _MIN_MEMBERS else []
        labels = (frozenset([*terms[: LABEL_WORDS - 1], last]) for last in terms[LABEL_WORDS - 1 :] or terms[2:])
        if label := next((label for label in labels if label not in taken), None):
            taken.add(label)
            ordered = _as_in_names([term for term in terms if term in label], group)
            result[place] = [_usual_spelling(term, group) for term in dict.fromkeys(ordered + terms)]
    return result


def _as_in_names(terms: list[str], group: Sequence[Subject]) -> list[str]:
    """`leader, election` reads better than `election, leader`. Words that no name joins keep their order."""
    before = Counter(pair for subject in group for pair in combinations(subject.name, 2))
    ordered: list[str] = []
    for term in terms:
        followers = (place for place, other in enumerate(ordered) if before[term, other] > before[other, term])
        ordered.insert(next(followers, len(ordered)), term)
    return ordered


def _covering_terms(group: Sequence[Subject], rarities: Mapping[str, float], prominent: frozenset[str]) -> list[str]:
    """Each class votes for its strong terms, and less once one is chosen, so that the label speaks for them all."""
    voters: defaultdict[str, dict[int, float]] = defaultdict(dict)
    for row, subject in enumerate(group):
        for term, weight in subject.weights.items():
            if term in rarities:
                voters[term][row] = weight
    shares = [1.0] * len(group)

    def votes(term: str) -> float:
        cast = [shares[row] * weight**2 for row, weight in voters[term].items()]
        # No one class can put a word of its name on all the others.
        return (sum(cast) - max(cast)) * rarities[term] * (1 if term in prominent else 0.2)

    candidates = sorted(sorted(term for term in voters if len(voters[term]) > 1), key=votes, reverse=True)[:30]
    chosen: list[str] = []
    while candidates and len(chosen) < TOPIC_WORDS:
        chosen.append(max(candidates, key=votes))
        candidates.remove(chosen[-1])
        for row, weight in voters[chosen[-1]].items():
            shares[row] *= _SHARE_LEFT if weight > 1 else 1
    return chosen


def _usual_spelling(term: str, group: Sequence[Subject]) -> str:
    spellings: Counter[str] = Counter()
    for subject in group:
        if term in subject.weights:
            spellings[subject.spellings[term]] += round(10 * subject.weights[term])
    return min(spellings, key=lambda word: (-spellings[word], len(word), word))


def own_words(subject: Subject) -> list[str]:
    """A class's strongest words. They depend on no other class, and hardly move as it is typed."""
    terms = sorted(subject.weights)
    rarities = rarity(np.array([column(term) for term in terms], dtype=np.int32)).clip(max=6).tolist()
    ranked = sorted(zip(terms, rarities, strict=True), key=lambda entry: -subject.weights[entry[0]] * entry[1])
    return [subject.spellings[term] for term, _ in ranked[:TOPIC_WORDS]]


def keywords(file: JavaFile, unit: Unit) -> list[str]:
    """The paper's labelling of one class: LDA over its methods, and the top terms of the most probable topic.

    The class's strongest words lead, since a few methods are little to sample from.
    """
    methods = [inner for inner in file.units if inner.level == "method" and unit.start < inner.start < unit.end]
    whole, *parts = subjects_of([(file, one) for one in (unit, *methods[:_MAX_METHODS])])
    documents = [
        [term for term in part.weights for _ in range(round(3 * whole.weights.get(term, 0)))]
        for part in (whole, *parts)
    ]
    lda, mixes = fit_lda(documents, _ONE_CLASS)
    main_topic = int((np.array([len(document) for document in documents]) @ mixes).argmax())
    sampled = [whole.spellings[term] for term in lda.top_terms(main_topic, TOPIC_WORDS)]
    return list(dict.fromkeys(own_words(whole)[:LABEL_WORDS] + sampled))[:TOPIC_WORDS]
