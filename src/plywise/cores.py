"""How many cores this process may keep busy."""

import functools
import math
import os
import sys


@functools.cache
def _quota() -> float:
    """That of a container, a systemd unit or a Slurm job."""
    if sys.platform != "linux":
        return math.inf
    import proclimits

    return proclimits.get_cpu_limit() or math.inf


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return math.ceil(min(cores or 1, _quota()))
