"""The Java in the manual does what the manual says of it."""

import re

import pytest

from tests.libraries.fakes import JDK, write_zip
from tests.support import REPOSITORY, run_json, write_files

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"<!-- finds: (\w+) -->\n```java\n(.*?)```", re.DOTALL)
EXAMPLES = [
    pytest.param(*match.groups(), id=f"{page.stem}-{match[1]}")
    for page in PAGES
    for match in EXAMPLE.finditer(page.read_text("utf-8"))
]


def test_every_example_says_what_it_finds():
    assert len(EXAMPLES) == sum(page.read_text("utf-8").count("```java") for page in PAGES) > 0


@pytest.mark.parametrize(("kind", "java"), EXAMPLES)
def test_an_example_gives_its_finding(kind, java, tmp_path):
    classes = re.findall(r"^class (\w+)(.*?^}\n)", java, re.DOTALL | re.MULTILINE)
    write_files(tmp_path / "app", {f"{name}.java": f"class {name}{rest}" for name, rest in classes})
    jdk = write_zip(tmp_path / "src.zip", JDK)
    findings = run_json("check", tmp_path / "app", "--library", jdk)["findings"]
    assert classes and [finding["kind"] for finding in findings] == ([] if kind == "nothing" else [kind])
