from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[str, int, int], None]
"""Is told what is being done, how much is done, and the total. It may raise to stop the work."""


def no_progress(label: str, done: int, total: int) -> None:
    pass
