import ast
from collections import defaultdict

from tests.support import REPOSITORY


def test_no_two_public_classes_share_a_name():
    homes = defaultdict(list)
    for path in (path for folder in ("analysis", "server") for path in (REPOSITORY / folder).rglob("*.py")):
        for node in ast.parse(path.read_bytes()).body:
            is_alias = isinstance(node, ast.AnnAssign) and ast.unparse(node.annotation) == "TypeAlias"
            if is_alias or (isinstance(node, ast.ClassDef) and not node.name.startswith("_")):
                homes[node.target.id if is_alias else node.name].append(path.relative_to(REPOSITORY).as_posix())
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
