"""A write to `kindred.toml` changes only the bytes that it means to."""

import os
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kindred_server.errors import KindredError
from kindred_server.settings import editing
from kindred_server.settings.editing import dismiss, update_tables
from kindred_server.settings.schema import load_settings
from tests.support import write_files

FORMAT_1 = (Path(__file__).parent / "kindred-1.toml").read_bytes()
ENTRY = '[[dismissed]]\nmembers = [\n    "a#f"\n]\n'


def dismissed(root, before, name="a#f"):
    dismiss(write_files(root, {"kindred.toml": before}), [name])
    return (root / "kindred.toml").read_bytes()


def updated(root, before, **tables):
    update_tables(write_files(root, {"kindred.toml": before}), tables)
    return (root / "kindred.toml").read_bytes()


def test_a_file_in_format_1_opens_whole(tmp_path):
    def holds(loaded, stated):
        if isinstance(stated, dict):
            return all(holds(loaded[key], value) for key, value in stated.items())
        return loaded == stated

    loaded = load_settings(write_files(tmp_path, {"kindred.toml": FORMAT_1}))
    assert holds(msgspec.json.decode(msgspec.json.encode(loaded)), tomllib.loads(FORMAT_1.decode()))
    assert dismissed(tmp_path, FORMAT_1) == FORMAT_1 + f"\n{ENTRY}".encode()
    assert updated(tmp_path, FORMAT_1, topics={"k": 7, "beta": 0.133}) == FORMAT_1.replace(b"k = 22", b"k = 7")


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [("一覧表", "shift_jis"), ("Список", "cp1251"), ("für", "utf-8-sig"), ("für", "utf-16"), ("für", "cp1252")],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_encoding_and_the_line_ends_stay(comment, encoding, line_end, tmp_path):
    def saved(text):
        return text.replace("\n", line_end).encode(encoding)

    before = f"# {comment}\n[topics]\nk = 2 # {comment}\n"
    assert dismissed(tmp_path, saved(before)) == saved(f"{before}\n{ENTRY}")
    after = before.replace("2", "9") + "beta = 0.5\n"
    assert updated(tmp_path, saved(before), topics={"k": 9, "beta": 0.5}) == saved(after)


def test_a_stray_byte_spoils_no_value(tmp_path):
    before = 'exclude = ["größe/"] # caf'.encode() + b"\xe9\n"
    after = dismissed(tmp_path, before, "a#größe𝒜")
    assert after.startswith(before) and after[len(before) :].isascii()
    loaded = load_settings(tmp_path)
    assert (loaded.exclude, loaded.dismissed[0].members) == (("größe/",), ("a#größe𝒜",))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('dismissed = [ {members=["x#y"]} # c\n]', 'dismissed = [ {members=["x#y"]}, # c\n    NEW,\n]'),
        ('dismissed = [{members = ["]"]}] # ]', 'dismissed = [{members = ["]"]}, NEW] # ]'),
        ("'dismissed' = [\n# none\n]", "'dismissed' = [\n    NEW,\n# none\n]"),
    ],
)
def test_an_inline_array_gets_an_inline_entry(before, after, tmp_path):
    assert dismissed(tmp_path, before).decode() == after.replace("NEW", '{members = ["a#f"]}')


def test_a_comment_stays_with_its_table(tmp_path):
    libraries = "\n# No JDK on the build machines.\n[libraries]\nenabled = false\n"
    before = f'[[dismissed]]\nmembers = ["x"]\n[topics]\nk = 2\n{libraries}'
    assert dismissed(tmp_path, before).decode() == f"{before}\n{ENTRY}"
    after = updated(tmp_path, before, topics={"beta": 0.5}, index={"types": {"rank": 7}}).decode()
    assert after == before.replace("k = 2\n", "k = 2\nbeta = 0.5\n") + "\n[index.types]\nrank = 7\n"


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_the_owner_and_the_mode_stay_or_it_refuses(tmp_path, monkeypatch):
    def not_permitted(*arguments):
        raise PermissionError(1, "Operation not permitted")

    path = write_files(tmp_path, {"kindred.toml": ""}) / "kindred.toml"
    os.chown(path, 1234, 5678)
    os.utime(path, (0, 0))
    path.chmod(0o660)
    dismiss(tmp_path, ["a#f"])
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 5678)
    assert path.stat().st_mode & 0o777 == 0o660 and path.stat().st_mtime > 0
    monkeypatch.setattr(os, "chown", not_permitted)
    with pytest.raises(KindredError, match="owner or group would change"):
        dismiss(tmp_path, ["b#g"])
    assert path.read_text() == ENTRY


@pytest.mark.parametrize("slip", ["# [[dismissed]]", "[["])
def test_a_text_that_reads_back_otherwise_is_not_written(slip, tmp_path, monkeypatch):
    monkeypatch.setattr(editing, "with_table", lambda text, *_, **__: text + slip)
    with pytest.raises(KindredError, match="would not read back"):
        dismissed(tmp_path, "# Ours\n")
    assert (tmp_path / "kindred.toml").read_text() == "# Ours\n"


def test_a_broken_file_is_not_rewritten(tmp_path):
    with pytest.raises(KindredError):
        dismissed(tmp_path, "exclued = []")
    assert (tmp_path / "kindred.toml").read_text() == "exclued = []"


def test_writers_at_once_lose_nothing(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: dismiss(tmp_path, ["a#f"]), range(12)))
    assert (tmp_path / "kindred.toml").read_text() == "\n".join([ENTRY] * 12)


STRINGS = ['"x#y"', "'a\\'", '"\\"]"', '"""\n[topics]\n""""', "'''k = 1 # '''''", '""', '"größe"']
COMMENTS = ["", "", " # k = 3", "#]", ' # """', "\n\n# [index.types]", " # \udce9\\", " # \u2028'"]
SPELLINGS = [
    ["", "exclude = [~\nSTR,~\nSTR]~"],
    ["", "topics = {k = 5}~", "topics . 'k'=5~", '[ "topic\\u0073" ]~\nbeta = 1e-1~\n  k = 0x5~'],
    [
        *("", "index = {}~", "index = {types = {}, methods.use = 2}~", "index.types = { rank = 5 }~", "[index]~"),
        *("[index]\ntypes.use = 2~", "[index.methods]~\n[index.types]~\nlocal-weighting = '''log'''~"),
    ],
    [
        *("", "dismissed = []~", "dismissed = [{members = [STR]}~\n]~", "dismissed = [~\n{members = [STR]},~\n]"),
        "[[dismissed]]~\nmembers = [STR]~\nreason = STR~",
    ],
    ["", "[libraries]~\npaths = [STR]~"],
]


@st.composite
def settings_files(draw):
    parts = draw(st.permutations([draw(st.sampled_from(spellings)) for spellings in SPELLINGS]))
    text = "\n".join(sorted(parts, key=lambda part: part.startswith("[")))
    for mark, choices in (("STR", STRINGS), ("~", COMMENTS)):
        while mark in text:
            text = text.replace(mark, draw(st.sampled_from(choices)), 1)
    return text.replace("\n", draw(st.sampled_from(["\n", "\r\n", "\r"]))).encode(errors="surrogateescape")


@settings(max_examples=150)
@given(before=settings_files(), name=st.text(min_size=1, max_size=5))
def test_any_spelling_takes_any_change_and_loses_no_byte(before, name, tmp_path_factory):
    root = write_files(tmp_path_factory.mktemp("shop"), {"kindred.toml": before})
    old = load_settings(root)
    remaining = iter(dismissed(root, before, name))
    assert all(byte in remaining for byte in before)
    index = {"types": {"rank": 7, "local-weighting": "raw"}, "methods": {"use": 1e-05}}
    update_tables(root, {"topics": {"k": 9, "alpha": 0.5}, "index": index})
    new = load_settings(root)
    assert (new.topics.k, new.topics.alpha, new.index.types.rank, new.index.methods.use) == (9, 0.5, 7, 1e-05)
    assert (new.exclude, new.libraries, new.dismissed[:-1]) == (old.exclude, old.libraries, old.dismissed)
    assert new.dismissed[-1].members == (name,)
