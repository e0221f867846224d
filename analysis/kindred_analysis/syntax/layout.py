"""What a file's path and heading say about it."""

import re

from kindred_analysis.syntax.declarations import JavaFile

_TEST_PATH = re.compile(
    r"(?:^|/)src/(?:it|jmh|test(?:[A-Z0-9_-][^/]*|s)?|[^/]+(?:[a-z]Test|-test)(?:s|[A-Z][^/]*)?)/"
    r"|^(?:(?!src/)[^/]+/)*?(?:tests?|javatests)/"
)
_TEST_FRAMEWORKS = ("org.junit.", "junit.framework.", "org.testng.")
_GENERATED_PATH = re.compile(r"(?:^|/)(?:generated-(?:test-)?sources|src/(?:main/)?generated|build/generated)/")
_BY_MACHINE = rb"(?:auto|automatically|mechanically|machine)[ -]?generated"
_SENTENCE_START = rb"(?:^|[.:!;] |\n)"
_NOTICE = re.compile(
    rb"(?<!of )\b(?:this|the following) (?:[\w-]+ ){0,2}(?:file|class|interface|source|code) "
    rb"(?:(?:was|has been) generated|(?:is|was|has been) (?:an? )?%b)"
    rb"|%b%b (?:by|from|file|class)\b"
    rb"|%b(?:(?:\w+ )?(?:code|file|class) )?generated\b[^\n]{0,200}[.:!;,-] do not (?:edit|modify)"
    % (_BY_MACHINE, _SENTENCE_START, _BY_MACHINE, _SENTENCE_START)
)
"""Says of the file itself that a program wrote it."""
_HEADER_NOTICE = re.compile(
    rb"%b(?:(?:this )?(?:code|file|class|source)s? )?(?:(?:is|was|has been) )?(?:%b|generated)"
    rb"(?: (?:by|from|file|code|class)\b| ?[:.,!\n-]|$)"
    rb"|%bdo not (?:edit|modify)(?: this (?:file|line))?(?: by hand| directly| manually)? ?(?:[.!\n]|$)"
    % (_SENTENCE_START, _BY_MACHINE, _SENTENCE_START)
)
"""In a type's javadoc, the same words may be about its instances."""
_TAG = re.compile(rb"[*/] *@generated\b(?! not\b)")
_PARAGRAPH_END = re.compile(rb"\*/|/\*|\n[ \t*/=#-]*\n|<p>|\n(?=package |import )")
_MARGIN = re.compile(rb"(?:[\s*/=#]|--+)+")
_HEADING_BYTES = 3000


def is_test(file: JavaFile) -> bool:
    return bool(_TEST_PATH.search(file.path)) or any(name.startswith(_TEST_FRAMEWORKS) for name in file.imports)


def is_generated(file: JavaFile) -> bool:
    if _GENERATED_PATH.search(file.path):
        return True
    if not file.units:
        return False
    first = file.units[0]
    heading = file.text[: min(first.start, _HEADING_BYTES)].lower()
    if b"generated" not in heading and b"do not edit" not in heading:
        return False
    header = heading[: first.doc_start] if file.doc(first).startswith(b"/**") else heading
    return bool(_TAG.search(heading) or _NOTICE.search(_prose(heading)) or _HEADER_NOTICE.search(_prose(header)))


def _prose(comments: bytes) -> bytes:
    """A paragraph on each line, so that a sentence which merely wraps does not seem to start anew."""
    return b"\n".join(_MARGIN.sub(b" ", paragraph).strip() for paragraph in _PARAGRAPH_END.split(comments))


def module_of(path: str) -> str:
    """The folder that holds `src/`, as Maven and Gradle lay modules out; empty for the root or another layout."""
    module, found, _ = f"/{path}".partition("/src/")
    return module[1:] if found else ""
