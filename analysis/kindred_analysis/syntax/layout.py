"""What a file's path and heading say about it."""

import re

from kindred_analysis.syntax.declarations import JavaFile

_TEST_PATH = re.compile(
    r"(?:^|/)src/(?:it|jmh|test(?:[A-Z0-9_-][^/]*|s)?|[^/]+(?:[a-z]Test|-test)(?:s|[A-Z][^/]*)?)/"
    r"|^(?:(?!src/)[^/]+/)*?(?:tests?|javatests)/"
)
_TEST_FRAMEWORKS = ("org.junit.", "junit.framework.", "org.testng.")
_GENERATED_PATH = re.compile(r"(?:^|/)(?:generated-(?:test-)?sources|src/(?:main/)?generated|build/generated)/")
_GENERATED_NOTICE = re.compile(
    rb"do not (?:edit|modify)\b(?! the (?:copyright|licen))|@generated|auto-?generated (?:by|from|file|code|class)"
    rb"|(?:^|[/*#] *)(?:(?:this )?(?:code|file|class|source)s? )?(?:(?:is|was|has been) )?"
    rb"(?:(?:automatically|mechanically|machine)[ -])?generated(?: (?:by|from|file|code)\b|:)",
    re.IGNORECASE | re.MULTILINE,
)
_HEADING_BYTES = 3000


def is_test(file: JavaFile) -> bool:
    return bool(_TEST_PATH.search(file.path)) or any(name.startswith(_TEST_FRAMEWORKS) for name in file.imports)


def is_generated(file: JavaFile) -> bool:
    heading = file.text[: min(file.units[0].start if file.units else 0, _HEADING_BYTES)].lower()
    has_notice = (b"generated" in heading or b"do not edit" in heading) and _GENERATED_NOTICE.search(heading)
    return bool(has_notice or _GENERATED_PATH.search(file.path))


def module_of(path: str) -> str:
    """The folder that holds `src/`, as Maven and Gradle lay modules out; empty for the root or another layout."""
    module, found, _ = f"/{path}".partition("/src/")
    return module[1:] if found else ""
