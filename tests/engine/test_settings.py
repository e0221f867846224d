import pytest

from kindred_server.engine.engine import Engine
from kindred_server.errors import KindredError
from kindred_server.settings.editing import dismiss
from kindred_server.settings.schema import load_settings
from tests.support import PAGE_KEY, SLUGIFY, java_class, write_files


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("exclued = []", "unknown key `exclued`. Did you mean `exclude`?"),
        ("[libraries]\ncolour = 1", "unknown key `libraries.colour`. Remove it, or use one of: enabled, "),
        ('[[dismissed]]\nmembers = ["a"]\nreasn = ""', "Did you mean `reason`?"),
        ('include-tests = "yes"', "bad value for `include-tests`. Expected `bool`, got `str`"),
        ("min-confidence = 80", "bad value for `min-confidence`"),
        ("version = 2", "upgrade Kindred"),
        ("exclude = [", "is not valid TOML"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_remedy(text, expected, tmp_path):
    with pytest.raises(KindredError) as error:
        load_settings(write_files(tmp_path, {"kindred.toml": text}))
    assert str(tmp_path / "kindred.toml") in str(error.value)
    assert expected in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_settings_are_read_however_they_were_saved(encoding, line_end, tmp_path):
    write_files(tmp_path, {"kindred.toml": f'# für uns{line_end}exclude = ["größe/"]'.encode(encoding)})
    assert load_settings(tmp_path).exclude == ("größe/",)


def test_a_dismissal_survives_edits_but_not_a_new_member(tmp_path):
    def findings(files):
        write_files(tmp_path, files)
        engine.workspace.refresh()
        return engine.findings()

    engine = Engine(tmp_path)
    (finding,) = findings({"A.java": java_class("A", SLUGIFY), "B.java": java_class("B", PAGE_KEY)})
    dismiss(tmp_path, [member.symbol for member in finding.members])
    assert findings({"B.java": java_class("B", "\n\nint moved;", PAGE_KEY.replace("gap", "space"))}) == []
    assert len(findings({"C.java": java_class("C", SLUGIFY)})[0].members) == 3
