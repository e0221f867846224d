"""Says, in words that a person can check, why a library's method was proposed."""

from kindred_analysis.features.words import content_words, stem, stems
from kindred_analysis.libraries.matching.candidates import Candidates
from kindred_analysis.members import Member
from kindred_analysis.syntax.javadoc import first_sentence

_SHOWN_WORDS = 4
_NOTABLE_ALIGNMENT = 0.6


def reasons(candidates: Candidates, pair: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The sentences, and the words behind them."""
    file, unit, _ = candidates.subjects.spans[candidates.pairs.subjects[pair]]
    member = candidates.pairs.entries[pair].member
    signal = {name: values[pair] for name, values in candidates.signals.items()}
    shared = shared_words(f"{unit.name} {first_sentence(file.doc(unit))}", member)
    sentences = {
        "same name": signal["same_name"],
        "takes and returns the same kinds of value": signal["callable"] > 0,
        f"{int(100 * signal['alignment'])}% of the tokens align": signal["alignment"] >= _NOTABLE_ALIGNMENT,
        f"shared terms: {', '.join(shared)}": shared,
    }
    return tuple(text for text, holds in sentences.items() if holds) or ("similar code and description",), shared


def shared_words(text: str, member: Member) -> tuple[str, ...]:
    """The first of `text` that the member's name, signature or summary has too."""
    theirs = set(stems(f"{member.short_symbol} {member.signature} {member.summary}"))
    return tuple({stem(word): word for word in content_words(text) if stem(word) in theirs}.values())[:_SHOWN_WORDS]
