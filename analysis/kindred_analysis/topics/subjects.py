"""The words that say what a class is about, and how strongly."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, pairwise

from kindred_analysis.features.counts import count_terms
from kindred_analysis.features.words import content_words, stem
from kindred_analysis.syntax.declarations import JavaFile, Unit
from kindred_analysis.syntax.javadoc import first_sentence
from kindred_analysis.syntax.tokens import Role, tokens_of

_CODE_WEIGHTS = {
    Role.TYPE_NAME: 2.0,
    Role.METHOD_NAME: 2.0,
    Role.FIELD_NAME: 1.0,
    Role.LOCAL_NAME: 1.0,
    Role.TYPE: 1.0,
    Role.CALL: 0.5,
    Role.OWN_CALL: 0.5,
    Role.CONSTANT: 0.5,
}
_NAME_BONUS = 1.5
_SUPERTYPE_BONUS = 0.7
_SUMMARY_BONUS = 0.2
_BOILERPLATE = re.compile("hashCode|serialVersionUID|printStackTrace")

# Words of Java and of programming at large, which would fit any class. They are compared unstemmed:
# `setting`, `listener` and `objective` say something.
_EMPTY_WORDS = frozenset(
    """abstract add all also any append apply arg args argument arguments array arrays base bar bool boolean buf
    build call can char class classes collection collections collector collectors com common contains create ctx
    current debug default does double each else empty enum equal equals false final float foo get gets getter
    given has helper helpers how idx illegal impl implementation implementations implements info init
    instance int integer interface internal java javax len length list lists log logger long main make map method
    methods net new non null num obj object objects one only optional org other out override params print println
    private provides ptr public put represents res result ret return returns runtime set sets setter simple size
    some static str string strings super them they tmp true two use used uses using util utilities utility utils
    val value values var via void warn what where whether""".split()
)


@dataclass(frozen=True, slots=True)
class Subject:
    weights: dict[str, float]
    """By stem. The most used word of the code gets 1, and a word of the name more."""
    spellings: dict[str, str]
    """The word that stands for each stem here."""
    name: tuple[str, ...]
    """Its stems, in order."""
    prominent: frozenset[str]
    """The stems of the name and the summary: people spell these out, where a variable may be `cfg`."""


def subjects_of(declarations: Sequence[tuple[JavaFile, Unit]]) -> list[Subject]:
    numbering: defaultdict[str, int] = defaultdict(count().__next__)

    def numbers(spelling: bytes) -> tuple[int, ...]:
        words = _telling_words(spelling.decode(errors="replace"))
        return tuple([numbering[word] for word in words if word != "exception"])  # Throwing one is no subject.

    tokens = tokens_of([(file, unit.start, unit.end) for file, unit in declarations], _CODE_WEIGHTS)
    counts = count_terms(tokens, _CODE_WEIGHTS, numbers)
    words, columns, amounts = list(numbering), counts.indices.tolist(), counts.data.tolist()
    return [
        _subject(file, unit, {words[columns[entry]]: amounts[entry] for entry in range(start, end)})
        for (file, unit), (start, end) in zip(declarations, pairwise(counts.indptr), strict=True)
    ]


def _subject(file: JavaFile, unit: Unit, counts: dict[str, float]) -> Subject:
    totals: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for word, amount in sorted(counts.items(), key=lambda entry: (-entry[1], entry[0])):
        totals[stem(word)] += round(2 * amount)
        spellings.setdefault(stem(word), word)
    most = math.log1p(max(totals.values(), default=0) / 2)
    weights = {term: math.log1p(total / 2) / most for term, total in totals.items()}
    name, summary = _by_stem(unit.name), _by_stem(first_sentence(file.doc(unit)))
    supertypes = _by_stem(" ".join(unit.supertypes))
    for terms, bonus in ((name, _NAME_BONUS), (supertypes, _SUPERTYPE_BONUS), (summary, _SUMMARY_BONUS)):
        for term in terms:
            weights[term] = weights.get(term, 0.0) + bonus
    for word in _project_name(file, unit):
        weights.pop(stem(word), None)
    return Subject(weights, supertypes | summary | spellings | name, tuple(name), frozenset(name | summary))


def _project_name(file: JavaFile, unit: Unit) -> tuple[str, ...]:
    """`ZooKeeperServer` in `org.apache.zookeeper` is not about zoos or keepers."""
    words, owners = _telling_words(unit.name), file.package.split(".")[:3]
    return next((pair for pair in pairwise(words) if len(words) > 2 and "".join(pair) in owners), ())


def _by_stem(text: str) -> dict[str, str]:
    return {stem(word): word for word in _telling_words(text)}


@lru_cache(maxsize=1 << 16)
def _telling_words(text: str) -> tuple[str, ...]:
    plain = _BOILERPLATE.sub(" ", text)
    return tuple(word for word in content_words(plain) if word not in _EMPTY_WORDS and _is_readable(word))


def _is_readable(word: str) -> bool:
    return word.isalpha() and (len(word) > 2 or not word.isascii())
