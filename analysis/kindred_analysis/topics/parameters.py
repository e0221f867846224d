"""The four numbers that configure LDA. Settings import this, so it imports nothing slow."""

from typing import Annotated

from msgspec import Meta, Struct

MAX_TOPICS = 1000


class LdaParameters(Struct, frozen=True, forbid_unknown_fields=True):
    k: Annotated[int, Meta(ge=2, le=MAX_TOPICS)]
    """How many topics."""
    iterations: Annotated[int, Meta(ge=1, le=5000)] = 300
    alpha: Annotated[float, Meta(ge=0.0001, le=100)] = 0.2
    """Higher spreads a document over more topics."""
    beta: Annotated[float, Meta(ge=0.0001, le=100)] = 0.1
    """Higher spreads a topic over more words."""
