"""Where to write `@SuppressWarnings("kindred")`. Java allows that annotation once on a declaration."""

from kindred_analysis.syntax.declarations import JavaFile, Unit
from kindred_analysis.syntax.tokens import Mark, Role, tokens_of


def insertions(file: JavaFile, unit: Unit) -> list[tuple[int, str]]:
    """Texts to insert, at byte offsets of `file.text`."""
    value = _existing_value(file, unit)
    if not value:
        before = file.text[file.text.rfind(b"\n", 0, unit.start) + 1 : unit.start].decode()
        return [(unit.start, '@SuppressWarnings("kindred")' + (" " if before.strip() else f"\n{before}"))]
    (first, start), (last, last_start) = value[0], value[-1]
    if first not in (b"{", b"("):
        return [(start, "{"), (last_start + len(last), ', "kindred"}')]
    last, last_start = value[-2] if first == b"{" and len(value) > 1 else value[-1]
    joint = "" if last in (b"{", b"(") else " " if last == b"," else ", "
    return [(last_start + len(last), f'{joint}"kindred"')]


def _existing_value(file: JavaFile, unit: Unit) -> list[tuple[bytes, int]]:
    """The tokens of the annotation's value with their offsets; its `(` if it has no value yet."""
    tokens = tokens_of([(file, unit.start, unit.name_start)], set(Role) - {Role.COMMENT})
    tokens = tokens.where(tokens.marked(Mark.ANNOTATION))
    [texts], starts = tokens.texts(), tokens.starts.tolist()
    opening = next(
        (at + 1 for at, text in enumerate(texts[:-1]) if (text, texts[at + 1]) == (b"SuppressWarnings", b"(")), None
    )
    if opening is None or b")" not in texts[opening:]:
        return []
    first, end = (
        opening + (3 if texts[opening + 1 : opening + 3] == [b"value", b"="] else 1),
        texts.index(b")", opening),
    )
    return list(zip(texts[first:end], starts[first:end], strict=True)) or [(b"(", starts[opening])]
