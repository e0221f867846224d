"""What can be tuned in the index. Settings import this module, so it stays free of numpy and scipy."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

LocalWeighting: TypeAlias = Literal["binary", "log", "sqrt", "raw"]
GlobalWeighting: TypeAlias = Literal["none", "idf", "entropy"]
Weight: TypeAlias = Annotated[float, Meta(ge=0, le=32)]


class IndexParameters(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    rank: Annotated[int, Meta(ge=1, le=400)] = 100
    local_weighting: LocalWeighting = "log"
    global_weighting: GlobalWeighting = "idf"
