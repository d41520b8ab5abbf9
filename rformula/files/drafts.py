"""Files that a script overwrites in several steps, as with ``sink`` or ``file(name, "w")``.

The text goes to a draft beside the old file. The draft takes the file's place when the connection
is closed, when the script uses the file's name again, or when the run ends well. So the script
sees what it would in R, and a run that fails half-way leaves the old file as it was.
"""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from rformula.files.storage import draft_for, opening
from rformula.values import RError

_UNFINISHED = ".rformula-partial"


class Drafts:
    """A session's drafts, by the real path of the file that each will replace."""

    def __init__(self) -> None:
        self._drafts: dict[Path, Path] = {}
        self._runs = 0

    @contextlib.contextmanager
    def during_run(self, note: Callable[[str], object]) -> Iterator[None]:
        self._runs += 1
        has_failed = False
        try:
            yield
        except (RError, KeyboardInterrupt):
            has_failed = True
            raise
        finally:
            self._runs -= 1
            for target in [] if self._runs else list(self._drafts):
                if has_failed:
                    self._set_aside(target, note)
                else:
                    self._publish(target)

    def begin(self, path: Path, name: str) -> None:
        """Start a draft, if the file holds anything to lose."""
        if self._runs and path.is_file() and path.stat().st_size and self.place_of(path) == path:
            with opening(name):
                self._drafts[path.resolve()] = draft_for(path.resolve())

    def place_of(self, path: Path) -> Path:
        """Where the file's newest content is."""
        return self._drafts.get(path.resolve(), path) if self._drafts else path

    def publish(self, path: Path) -> None:
        """Put in place the draft of this file, or those inside this folder."""
        for target in list(self._drafts):
            if target.is_relative_to(os.path.realpath(path)):
                self._publish(target)

    def finish(self, path: Path) -> None:
        """A connection that ``on.exit`` closes on the way out of an error is not complete."""
        if sys.exception() is None:
            self.publish(path)

    def _publish(self, target: Path) -> None:
        draft = self._drafts.pop(target)
        with opening(str(target)):
            with draft.open("r+b") as stream:
                os.fsync(stream.fileno())
            draft.replace(target)

    def _set_aside(self, target: Path, note: Callable[[str], object]) -> None:
        """At a prompt the connection is still open, so the draft can yet be finished."""
        with contextlib.suppress(OSError):
            if not self._drafts[target].stat().st_size:
                self._drafts.pop(target).unlink()
                return
            self._drafts[target] = self._drafts[target].replace(f"{target}{_UNFINISHED}")
        draft = self._drafts[target]
        note(f"'{target.name}' is as it was; what was written so far is in '{draft.name}'")
