"""Where the parser's tables and the compiled kernels are kept between runs."""

import contextlib
import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """The user's own folder: its files are unpickled, so a shared one would not be safe."""
    folder = Path(os.environ.get("RFORMULA_CACHE") or platformdirs.user_cache_dir("rformula"))
    with contextlib.suppress(OSError):  # without the folder we are only slower
        folder.mkdir(parents=True, exist_ok=True)
    return folder
