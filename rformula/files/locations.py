"""A session's temporary folder."""

import os

from rformula.values import Context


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
