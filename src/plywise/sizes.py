"""Amounts of memory and disk: in words, and what this machine has to spare."""

import shutil
from pathlib import Path

import psutil


def describe_size(size: int) -> str:
    """In the units of `--memory`."""
    amount, unit = float(size), 0
    while amount >= 1000 and unit < 6:
        amount, unit = amount / 1024, unit + 1
    return f"{amount:.{3 if amount < 1000 else 2}g}{'BKMGTPE'[unit]}"


def spare_memory() -> int:
    """What is free, within any limit on this process, its container or its job."""
    process, limits = psutil.Process(), [psutil.virtual_memory().available]
    if psutil.LINUX:
        import proclimits

        if budget := proclimits.get_memory_budget():
            limits.append(budget.available)
        for kind in (psutil.RLIMIT_AS, psutil.RLIMIT_DATA):
            if (limit := process.rlimit(kind)[0]) != psutil.RLIM_INFINITY:
                limits.append(limit - process.memory_info().vms)
    return max(0, min(limits))


def spare_disk(folder: Path) -> int:
    """The folder need not exist yet."""
    folder = folder.absolute()
    return shutil.disk_usage(next(each for each in (folder, *folder.parents) if each.exists())).free
