"""What can be tuned in the index. Settings import this module, so it stays free of numpy and scipy."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field

from kindred_analysis.syntax.declarations import Level

LocalWeighting: TypeAlias = Literal["binary", "log", "sqrt", "raw"]
GlobalWeighting: TypeAlias = Literal["none", "idf", "entropy"]
Factor: TypeAlias = Annotated[float, Meta(ge=0, le=10)]

ROLES = ("name", "member", "variable", "call", "type", "use", "string", "comment")


class LevelParameters(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """The weightings are those of words. Each of the `ROLES` multiplies the shipped weight of words in that role."""

    rank: Annotated[int, Meta(ge=1, le=400)] = 100
    local_weighting: LocalWeighting = "sqrt"
    global_weighting: GlobalWeighting = "idf"
    name: Factor = 1.0
    member: Factor = 1.0
    variable: Factor = 1.0
    call: Factor = 1.0
    type: Factor = 1.0
    use: Factor = 1.0
    string: Factor = 1.0
    comment: Factor = 1.0


class IndexParameters(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    types: LevelParameters = field(default_factory=LevelParameters)
    methods: LevelParameters = field(default_factory=LevelParameters)

    def at(self, level: Level) -> LevelParameters:
        return self.types if level == "type" else self.methods
