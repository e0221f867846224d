"""Puts a value into valid TOML. Every other character stays where it is, which no TOML writer promises."""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

Key = tuple[str, ...]

_TOKEN = re.compile(
    r'#[^\r\n]*+|"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|"(?:[^"\\]|\\.)*+"'
    r"|'''.*?'{3,5}|'[^']*+'"
    r"""|[\[\]{}=,]|[^\ufeff \t\r\n#"'\[\]{}=,]++""",
    re.DOTALL,
)
_LINE_END = re.compile(r"\r\n?|\n")


def with_value(text: str, key: Key, value: object) -> str:
    """`key` is that of a table's entry, and has bare parts."""
    places = _Places(text)
    if found := places.values.get(key):
        return text[: found.start] + _spelled(value) + text[found.end :]
    table = key[:-1]
    holder = next((table[:depth] for depth in range(len(table), 0, -1) if table[:depth] in places.tails), ())
    tail = places.tails.get(holder)
    if tail is None or (holder != table and not tail.is_inline):
        return _appended(text, f"[{'.'.join(table)}]\n{key[-1]} = {_spelled(value)}\n")
    entry = f"{'.'.join(key[len(tail.section) :])} = {_spelled(value)}"
    if tail.is_inline:
        return _inserted(text, tail.end, entry if text[tail.end - 1] == "{" else f", {entry}")
    return _inserted(text, _end_of_line(text, tail.end), f"\n{entry}")


def with_table(text: str, name: str, table: Mapping[str, Any], *, only_ascii: bool) -> str:
    """Adds to the array of tables `name`, in the form that the text gives that array."""
    found = _Places(text).values.get((name,))
    entries = [f"{key} = {_spelled(value, only_ascii, on_lines=not found)}" for key, value in table.items()]
    if found is None:
        return _appended(text, "\n".join([f"[[{name}]]", *entries, ""]))
    entry = f"{{{', '.join(entries)}}}"
    comma = "" if text[found.last_end - 1] in "[," else ","
    if _end_of_line(text, found.last_end) >= found.end:
        return _inserted(text, found.last_end, f"{comma} {entry}")
    text = _inserted(text, _end_of_line(text, found.last_end), f"\n    {entry},")
    return _inserted(text, found.last_end, comma)


class _Value(NamedTuple):
    start: int
    end: int
    last_end: int
    """Of the token before an array's closing bracket."""


class _Tail(NamedTuple):
    """Where a table's last entry ends."""

    end: int
    section: Key
    """The table from which keys are spelled there."""
    is_inline: bool


class _Places:
    """Where the values stand and the tables end. Arrays are not looked into."""

    def __init__(self, text: str) -> None:
        self.values: dict[Key, _Value] = {}
        self.tails: dict[Key, _Tail] = {}
        self._tokens = [token for token in _TOKEN.finditer(text) if not token[0].startswith("#")]
        self._next = 0
        section: Key = ()
        while self._next < len(self._tokens):
            if self._peek() == "[":
                section = _parsed_key(token[0] for token in self._take_group() if token[0] not in ("[", "]"))
                self.tails[section] = _Tail(self._end(), section, is_inline=False)
            else:
                self._read_entry(section, is_inline=False)

    def _read_entry(self, section: Key, *, is_inline: bool) -> None:
        key = section + _parsed_key(iter(lambda: self._take()[0], "="))
        start = self._tokens[self._next].start()
        if self._peek() == "{":
            self.tails[key] = _Tail(self._take().end(), key, is_inline=True)
            while self._peek() != "}":
                self._read_entry(key, is_inline=True)
                self._next += self._peek() == ","
            self._take()
        else:
            self._take_group()
        self.values[key] = _Value(start, self._end(), self._tokens[self._next - 2].end())
        for depth in range(len(section), len(key)):
            self.tails[key[:depth]] = _Tail(self._end(), section, is_inline)

    def _take_group(self) -> list[re.Match[str]]:
        """One token, or all up to the bracket that closes it."""
        first, depth = self._next, 0
        while depth := depth + {"[": 1, "]": -1}.get(self._take()[0], 0):
            pass
        return self._tokens[first : self._next]

    def _take(self) -> re.Match[str]:
        self._next += 1
        return self._tokens[self._next - 1]

    def _peek(self) -> str:
        return self._tokens[self._next][0]

    def _end(self) -> int:
        return self._tokens[self._next - 1].end()


def _parsed_key(tokens: Iterable[str]) -> Key:
    parts, level = [], tomllib.loads(f"{''.join(tokens)} = 0")
    while level:
        ((part, level),) = level.items()
        parts.append(part)
    return tuple(parts)


def _spelled(value: object, only_ascii: bool = False, *, on_lines: bool = False) -> str:
    """JSON's numbers and strings are TOML's, but for DEL and for escapes beyond 16 bits."""
    text = json.dumps(value, ensure_ascii=False, indent=4 if on_lines else None)
    return re.sub(r"[^\0-~]" if only_ascii else "\x7f", lambda found: f"\\U{ord(found[0]):08X}", text)


def _end_of_line(text: str, position: int) -> int:
    found = _LINE_END.search(text, position)
    return found.start() if found else len(text)


def _inserted(text: str, position: int, addition: str) -> str:
    line_end = _LINE_END.search(text)
    return text[:position] + addition.replace("\n", line_end[0] if line_end else "\n") + text[position:]


def _appended(text: str, section: str) -> str:
    """After one blank line."""
    written = text.removeprefix("\ufeff").rstrip("\r\n")
    missing = 2 - len(_LINE_END.findall(text.removeprefix("\ufeff"), len(written))) if written else 0
    return _inserted(text, len(text), "\n" * missing + section)
