"""Which member of a finding the others could use."""

from collections.abc import Sequence
from dataclasses import dataclass

from kindred_analysis.findings import Finding
from kindred_analysis.members import Member
from kindred_analysis.syntax.layout import module_of


@dataclass(frozen=True, slots=True)
class Advice:
    others: tuple[Member, ...]
    """The finding's other members, the best one to use first."""
    obstacle: str | None
    """Why the first cannot be used as it is, such as "is private"."""


def advise(finding: Finding, member: Member, limit: int = 50) -> Advice:
    """Looks at no more than `limit` others: each member of a huge group gets advice of its own."""
    others = [other for other in finding.members[: limit + 1] if other != member]
    others.sort(key=lambda other: (obstacle(member, other) is not None, not other.signature.startswith("static")))
    if finding.kind == "library":
        others.sort(key=finding.members.index)
    return Advice(tuple(others), obstacle(member, others[0]))


def obstacle(user: Member, target: Member) -> str | None:
    if target.library is not None or target.path == user.path:
        return None
    if module_of(target.path) != module_of(user.path):
        return "is in another module"
    if target.access == "private":
        return "is private"
    if target.access != "public" and target.path.rpartition("/")[0] != user.path.rpartition("/")[0]:
        return "is not visible from this package"
    return None


def are_independent(one: str, other: str, modules: Sequence[Sequence[str]]) -> bool:
    """Whether two paths lie in different folders of one list."""
    for folders in modules:
        ours, theirs = ({f for f in folders if path.startswith(f.strip("/") + "/")} for path in (one, other))
        if ours and theirs and ours != theirs:
            return True
    return False
