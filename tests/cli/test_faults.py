"""Output that cannot be written, and input that cannot be read."""

import os
import resource
import shutil
import subprocess

import pytest

from tests.review.repository import commit
from tests.support import KINDRED, PAGE_KEY, REPOSITORY, SLUGIFY, java_class, run_kindred, write_files

FILES = {
    "A.java": java_class("A", SLUGIFY),
    "B.java": java_class("B", PAGE_KEY),
    "docs/slugs.md": "A title becomes a slug.",
    "report.txt": "old",
}
WRITERS = [["check"], ["trace", "docs"]]


@pytest.fixture
def project(tmp_path):
    return write_files(tmp_path, FILES)


def run_unprivileged(*arguments, cwd):
    """Root passes every permission check, unless it gives that power up."""
    prefix = (
        ["setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"] if os.geteuid() == 0 else []
    )
    if prefix and (not shutil.which("setpriv") or subprocess.run([*prefix, "true"], check=False).returncode):
        pytest.skip("permissions do not bind root")
    return subprocess.run([*prefix, *KINDRED, *arguments], cwd=cwd, capture_output=True, encoding="utf-8", check=False)


@pytest.mark.parametrize("command", WRITERS)
def test_a_full_disk_leaves_the_old_output_whole(command, project):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

    before = set(project.iterdir())
    result = run_kindred(*command, "--output", "report.txt", cwd=project, preexec_fn=fill_disk)
    assert (result.returncode, (project / "report.txt").read_text()) == (2, "old")
    assert "Cannot write report.txt" in result.stderr
    assert set(project.iterdir()) == before


@pytest.mark.parametrize("command", WRITERS)
@pytest.mark.parametrize("name", ["A.java", "link.txt", "kindred.toml"])
def test_output_never_replaces_sources_or_settings(command, name, project):
    (project / "link.txt").symlink_to("A.java")
    result = run_kindred(*command, "--output", name, cwd=project)
    assert (result.returncode, (project / "A.java").read_text()) == (2, FILES["A.java"])
    assert "is a file that Kindred reads" in result.stderr


def test_output_is_plain_and_goes_through_links_and_to_devices(project):
    (project / "link.txt").symlink_to("report.txt")
    expected = run_kindred("check", cwd=project).stdout
    assert run_kindred("check", "--output", "/dev/stdout", cwd=project).stdout == expected
    assert run_kindred("check", "--output", "link.txt", cwd=project).returncode == 1
    assert (project / "report.txt").read_text() == expected


def test_a_confidence_that_is_no_number_is_no_clean_bill(project):
    result = run_kindred("check", "--min-confidence", "nan", cwd=project)
    assert (result.returncode, result.stdout) == (2, "")


def test_what_the_user_may_not_read_is_named_and_the_run_goes_on(project):
    locked = {"C.java": 0, "shut": 0, "listed": 0o444, "vendor": 0, "docs/shut": 0}
    write_files(project, dict.fromkeys(["C.java", "shut/D.java", "listed/E.java", "vendor/F.java"], "class C {}"))
    write_files(project, {"docs/shut/a.md": "slug", "kindred.toml": 'exclude = ["vendor/"]'})
    (project / "docs/loop").symlink_to("loop")
    for name, mode in locked.items():
        (project / name).chmod(mode)
    try:
        check = run_unprivileged("check", "A.java", "C.java", "listed", cwd=project)
        trace = run_unprivileged("trace", project / "docs", cwd=project)
    finally:
        for name in locked:
            (project / name).chmod(0o700)
    assert (check.returncode, trace.returncode) == (1, 0)
    assert [line for line in check.stdout.splitlines() if line.startswith("Skipped")] == [
        f"Skipped {name}: cannot be read: Permission denied"
        for name in ("C.java", "docs/shut", "listed/E.java", "shut")
    ]
    assert all(f"Skipped {project}/docs/{name}: cannot be read" in trace.stderr for name in ("shut", "loop"))


def test_ignore_rules_that_cannot_be_read_are_named(project):
    write_files(project, {".gitignore": "B.java", "docs/.gitignore": b"a\n# caf\xe9\nb\n"})
    (project / ".gitignore").chmod(0)
    output = run_unprivileged("check", cwd=project).stdout
    assert "Skipped .gitignore: cannot be read: Permission denied, so its rules do not apply" in output
    assert "Skipped docs/.gitignore: line 2 is not UTF-8" in output


@pytest.mark.parametrize("name", ["A.java", "docs"])
def test_the_gate_does_not_pass_what_it_may_not_read(name, project):
    (commit(project, {}) / name).chmod(0)
    result = run_unprivileged("check", "--since", "HEAD", cwd=project)
    (project / name).chmod(0o700)
    assert result.returncode == 2 and f"Cannot check {name}" in result.stderr


@pytest.mark.parametrize("module", ["click", "cli/check.py", "numpy", "reports/sarif.py"])
def test_ctrl_c_during_an_import_ends_quietly(module, project):
    code = (
        "import runpy, signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler);"
        f"sys.addaudithook(lambda event, what: event == 'exec' and {module!r} in what[0].co_filename"
        " and signal.raise_signal(signal.SIGINT)); runpy.run_module('kindred_server', run_name='__main__')"
    )
    command = [KINDRED[0], "-c", code, "check", "--format", "sarif"]
    result = subprocess.run(command, cwd=project, capture_output=True, check=False)
    assert (result.returncode, result.stderr) == (130, b"")


@pytest.mark.parametrize(
    ("name", "command"),
    [("kindred.toml", ["tune", "--budget", "0.1"]), ("report.txt", ["check", "--output", "report.txt"])],
)
def test_a_read_only_file_is_not_replaced(name, command, tmp_path):
    shutil.copytree(REPOSITORY / "examples/library-desk", tmp_path, dirs_exist_ok=True)
    (write_files(tmp_path, {name: "# Ours\n"}) / name).chmod(0o444)
    result = run_unprivileged(*command, cwd=tmp_path)
    assert (result.returncode, (tmp_path / name).read_text()) == (2, "# Ours\n")
    assert name in result.stderr
