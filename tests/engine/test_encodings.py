"""A file in any encoding gives the result of its UTF-8 twin, or a message that names it and the setting."""

import pytest

from kindred_server.engine.engine import Engine
from kindred_server.engine.since import Baseline
from kindred_server.engine.targets import Target
from kindred_server.errors import KindredError
from tests.review.repository import change, commit
from tests.support import PAGE_KEY, SLUGIFY, java_class, write_files

B = "web/src/B.java"
TEXTS = {
    "shift_jis": java_class("B", 'String T = "一覧表";', PAGE_KEY.replace("pageKey", "表示")),
    "gbk": java_class("B", 'String T = "乗";', PAGE_KEY),
    "big5": java_class("B", 'String T = "成功";', PAGE_KEY),
    "iso-8859-2": java_class("B", PAGE_KEY.replace("pageKey", "zażółć")),
    "iso8859_2": java_class("B", PAGE_KEY.replace("pageKey", "klíčŘádku")),
}
POM = "<project><properties><project.build.sourceEncoding>{}</project.build.sourceEncoding></properties></project>"
PLUGIN = (
    "<project><properties><e>MS932</e></properties><build><plugins><plugin><artifactId>maven-compiler-plugin"
    "</artifactId><configuration><encoding>${e}</encoding></configuration></plugin></plugins></build></project>"
)


def opened(root, files):
    engine = Engine(write_files(root, {"core/src/A.java": java_class("A", SLUGIFY)} | files))
    engine.workspace.refresh()
    engine.workspace.save()
    return engine


def messages(engine):
    skipped = [f"{path}: {reason}" for path, reason in engine.snapshot.skipped.items()]
    return [line for line in skipped + engine.notes(engine.snapshot) if B in line and "`encoding`" in line]


@pytest.mark.parametrize(("encoding", "text"), TEXTS.items(), ids=TEXTS)
def test_a_message_leads_to_the_setting_and_the_setting_to_the_right_result(encoding, text, tmp_path):
    expected = opened(tmp_path / "twin", {B: text}).findings()
    for _ in ("cold", "warm"):
        assert len(messages(opened(tmp_path / "shop", {B: text.encode(encoding)}))) == 1
    engine = opened(tmp_path / "shop", {"kindred.toml": f'encoding = "{encoding}"'})
    assert (engine.findings(), messages(engine)) == (expected, []) and expected


@pytest.mark.parametrize(
    "files",
    [
        {"pom.xml": POM.format("Shift_JIS"), "web/pom.xml": "<project/>"},
        {"pom.xml": POM.format("UTF-8"), "web/pom.xml": POM.format("windows-31j")},
        {"pom.xml": POM.format("UTF-8"), "kindred.toml": 'encoding = "SJIS"'},
        {"web/pom.xml": PLUGIN},
        {"build.gradle": "javadoc.options.encoding = 'UTF-8'\ncompileJava.options.encoding = 'MS932'"},
        {"build.gradle": "def charset = 'SJIS'\n[compileJava, compileTestJava]*.options*.encoding = charset"},
        {"build.gradle": "javadoc {\n options.encoding = 'UTF-8'\n}\ncompileJava {\n options.encoding = 'MS932'\n}"},
        {"build.gradle": "tasks.withType(Javadoc) { options.encoding = 'GBK' }\ncompileJava.options.encoding = 'SJIS'"},
        {"web/build.gradle.kts": 'tasks.withType<JavaCompile> { options.encoding = "Shift_JIS" }'},
    ],
)
def test_the_build_file_says(files, tmp_path):
    engine = opened(tmp_path, files | {B: TEXTS["shift_jis"].encode("shift_jis")})
    assert engine.snapshot.files[B].text.decode() == TEXTS["shift_jis"]


@pytest.mark.parametrize("member", ['String T = "ソ" + "ソ";', "int ボス;"])
def test_a_guess_that_changes_the_structure_is_refused(member, tmp_path):
    assert B in opened(tmp_path, {B: java_class("B", member, PAGE_KEY).encode("shift_jis")}).snapshot.skipped


def test_latin_1_that_is_wrongly_stated_is_named(tmp_path):
    assert messages(opened(tmp_path, {"pom.xml": POM.format("ISO-8859-1"), B: TEXTS["shift_jis"].encode("shift_jis")}))


@pytest.mark.parametrize("member", ["enum Qualité{A}", "int price€;", 'String s = "é\\"";'])
def test_sound_windows_1252_is_read(member, tmp_path):
    assert opened(tmp_path, {B: java_class("B", member, PAGE_KEY).encode("cp1252")}).findings()


def test_a_stray_byte_costs_one_character(tmp_path):
    content = java_class("B", PAGE_KEY.replace("pageKey", "größe")).encode() + b"// caf\xe9"
    assert messages(opened(tmp_path, {B: content}))
    [finding] = opened(tmp_path, {"pom.xml": POM.format("UTF-8")}).findings()
    assert finding.members[1].name == "größe"
    assert opened(tmp_path / "marked", {B: b"\xef\xbb\xbf" + content}).findings() == [finding]


def test_a_wrong_declaration_is_named_and_a_byte_order_mark_wins(tmp_path):
    assert messages(opened(tmp_path, {"pom.xml": POM.format("UTF-8"), B: TEXTS["big5"].encode("big5")}))
    assert opened(tmp_path, {B: TEXTS["big5"].encode("utf-16")}).findings()


def test_old_commits_and_excluded_targets_are_read_the_same_way(tmp_path):
    saved = TEXTS["shift_jis"].encode("shift_jis")
    opened(tmp_path, {B: saved, "old/C.java": saved, "kindred.toml": 'encoding = "Shift_JIS"\nexclude = ["old"]'})
    engine = opened(change(commit(tmp_path, {}), {B: None}), {"B.java": b"\n" + saved})
    assert engine.findings() and not Baseline(engine, "HEAD").new_members(engine.findings())
    assert Target(tmp_path / "old/C.java", 8).find(engine.snapshot)[1].name == "表示"


@pytest.mark.parametrize("name", ["klingon", "rot13", "idna", "", "a\\u0000"])
def test_an_unknown_encoding_is_refused(name, tmp_path):
    with pytest.raises(KindredError, match="bad value for `encoding`"):
        opened(tmp_path, {"kindred.toml": f'encoding = "{name}"'})
