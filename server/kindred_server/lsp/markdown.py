"""Markdown in which other people's text stays text."""

import re
from urllib.parse import quote

from kindred_server.reports.text import printable

_ACTIVE = re.compile(r"[\\`*_\[\]<>&~|$!]|(?<=\w)(?::(?=\S)|@)|(?<=www)\.", re.IGNORECASE)
"""What starts emphasis, a link, HTML or an icon, and what makes a bare address a link."""


class Markdown:
    kind = "markdown"

    def text(self, text: str) -> str:
        return _ACTIVE.sub(r"\\\g<0>", printable(text))

    def strong(self, text: str) -> str:
        return f"**{self.text(text)}**"

    def link(self, text: str, uri: str, line: int) -> str:
        return f"[{self.text(text)}]({quote(uri, safe='/:%')}#L{line})"


class PlainText(Markdown):
    """For an editor that shows no Markdown."""

    kind = "plaintext"

    def text(self, text: str) -> str:
        return printable(text)

    def strong(self, text: str) -> str:
        return self.text(text)

    def link(self, text: str, uri: str, line: int) -> str:
        return self.text(text)
