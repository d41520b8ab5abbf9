"""File names as the system takes them, and a session's temporary folder."""

import os
import sys

from rformula.values import Context


def system_name(name: str) -> str:
    """In the C locale Python spells names in ASCII alone, so others go as their UTF-8 bytes."""
    if sys.getfilesystemencoding() != "ascii":
        return name
    return os.fsdecode(name.encode(errors="surrogateescape"))


def r_name(name: str) -> str:
    """The reverse of `system_name`."""
    return name.encode(errors="surrogateescape").decode(errors="surrogateescape")


class _TemporaryFolder:
    """Removed, with what it holds, when the session goes."""

    def __init__(self) -> None:
        import shutil
        import tempfile
        import weakref

        self.name = tempfile.mkdtemp(prefix="Rtmp")
        weakref.finalize(self, shutil.rmtree, self.name, ignore_errors=True)


def temporary_folder(ctx: Context) -> str:
    ctx.path(".")  # a session without files gets no folder
    return ctx.state(_TemporaryFolder).name


def temporary_name(ctx: Context, prefix: str = "file", folder: str | None = None) -> str:
    return f"{folder or temporary_folder(ctx)}/{prefix}{os.urandom(6).hex()}"
