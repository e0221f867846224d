"""Tells without reading a file that it has not changed."""

import os
import time

_CLOCK_GRAIN_NS = 2_000_000_000
"""A file written this recently may be written again without its times changing."""


def stamp_of(status: os.stat_result) -> str:
    """Changes when the file does. Empty where that cannot be trusted."""
    if time.time_ns() - status.st_ctime_ns < _CLOCK_GRAIN_NS:
        return ""
    return f"{status.st_mtime_ns} {status.st_ctime_ns} {status.st_size} {status.st_ino}"
