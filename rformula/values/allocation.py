"""Sparing temporary arrays the cost of fresh pages."""

import numpy as np

_LARGEST_REUSED = 31 * 2**20  # glibc adapts up to 32 MiB


def keep_freed_memory() -> None:
    """Have the C library reuse the memory of temporary arrays, which saves up to a third of the
    time of vectorised code.

    glibc hands a freed block back to the system unless it has freed a larger one before (see
    M_MMAP_THRESHOLD in mallopt(3)). So free one, whose pages are never touched.
    """
    np.empty(_LARGEST_REUSED, np.uint8)
