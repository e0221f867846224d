"""The fitted files belong to today's features. docs/contributing.md says how to make them again."""

import json
from hashlib import sha256

import pytest

from benchmarks.fingerprints import fingerprint
from benchmarks.refit import MANIFEST, STEPS
from kindred_analysis.features import extraction
from kindred_analysis.fitted import FOLDER
from kindred_analysis.syntax.tokens import Mark

RECORDS = json.loads(MANIFEST.read_bytes())


def is_current(name):
    return fingerprint(name) == pytest.approx(RECORDS[name]["fingerprint"], rel=1e-4, abs=1e-5)


def test_the_manifest_lists_every_fitted_file():
    assert {path.name for path in FOLDER.glob("[a-z]*")} - {MANIFEST.name} == set(RECORDS) == set(STEPS)


@pytest.mark.parametrize("name", STEPS)
def test_a_fitted_file_is_as_the_refit_wrote_it(name):
    assert sha256((FOLDER / name).read_bytes()).hexdigest() == RECORDS[name]["sha256"]


@pytest.mark.parametrize("name", STEPS)
def test_features_have_not_changed_since_the_refit(name):
    assert is_current(name), f"Run `python -m benchmarks.refit --only {name}`."


def test_a_change_of_features_is_noticed(monkeypatch):
    monkeypatch.setattr(extraction, "_NO_CODE", Mark.ANNOTATION)
    assert [name for name in STEPS if is_current(name)] == ["search.json"]
