from pathlib import Path, PureWindowsPath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol import types

from kindred_server.lsp import uris
from kindred_server.lsp.positions import Positions
from tests.lsp.editing import CODECS, cut_points, position_at

texts = st.text("ab \t\n\r\f\v\x1c\x85\u2028\u2029\ufeffé€😋", max_size=30)
encodings = st.sampled_from(sorted(CODECS))


@settings(max_examples=300)
@given(texts, texts, encodings, st.data())
def test_an_edit_lands_where_the_editor_made_it(text, typed, encoding, data):
    start, end = sorted(data.draw(st.sampled_from(cut_points(text))) for _ in range(2))
    first, last = (types.Position(**position_at(text, offset, encoding)) for offset in (start, end))
    change = types.TextDocumentContentChangePartial(range=types.Range(start=first, end=last), text=typed)
    assert Positions(encoding).edited(text, change) == text[:start] + typed + text[end:]


@settings(max_examples=300)
@given(texts, encodings, st.integers(0, 12), st.integers(0, 60))
def test_any_position_means_the_last_real_one_that_is_not_after_it(text, encoding, line, character):
    real = [at for at in cut_points(text) if tuple(position_at(text, at, encoding).values()) <= (line, character)]
    assert Positions(encoding).offset(text, types.Position(line=line, character=character)) == real[-1]


@given(st.text(st.sampled_from("a %#?;:+&é😋[]\\'"), min_size=1))
def test_any_name_survives_a_uri(name):
    path = Path.cwd() / name / f"{name}.java"
    assert uris.path_of(path.as_uri()) == path


@pytest.mark.parametrize("uri", ["git:/A.java", "jdt://contents/A.java", "file:A.java", "file:///a%00", "file://[", ""])
def test_other_uris_name_no_file(uri):
    assert uris.path_of(uri) is None


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file:///c%3A/My%20Shop/A.java", r"C:\My Shop\A.java"),
        ("file:///C:/My%20Shop/A.java", r"C:\My Shop\A.java"),
        ("file:/C:/My Shop/A.java", r"C:\My Shop\A.java"),
        ("file://localhost/C:/A.java", r"C:\A.java"),
        ("file://server/share/A.java", r"\\server\share\A.java"),
    ],
)
def test_drive_letters_and_shares(monkeypatch, uri, path):
    monkeypatch.setattr(uris, "Path", PureWindowsPath)
    assert uris.path_of(uri) == PureWindowsPath(path)
