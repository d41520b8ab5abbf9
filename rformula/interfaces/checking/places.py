"""Lines that are tied to another machine: its folders, its files and its file chooser."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from rformula.files.downloads import is_url
from rformula.interfaces.checking.findings import Problem
from rformula.interfaces.checking.outline import Outline, Use, callee, text_of

_READERS = re.compile(r"read[._].+|readRDS|readLines|load|source|scan|fread")
_WRITERS = re.compile(r"write.*|fwrite|save|save\.image|saveRDS|ggsave|sink|png|jpeg|pdf|svg|tiff")
_FILE_ARGUMENTS = ("file", "filename", "path", "con")
_ABSOLUTE = re.compile(r"[/~]|\\\\|[A-Za-z]:[/\\]")
_MOVE_IT = "put the file beside the script and give its name alone"


class Places:
    def __init__(self, outline: Outline, folders: list[Path]) -> None:
        self.outline, self.folders = outline, folders
        self.is_lost = False
        """Whether the script has moved to a folder that only the run can tell."""
        self.mentions = Counter(
            name
            for use in outline.uses
            if not _READERS.fullmatch(callee(use.call)[1] or "")
            and use.call.name not in ("<-", "=", "setwd")
            for arg in use.call.args
            for name in outline.strings(arg, use)
        )
        """A file that another call names may be one that the script makes or tests for."""

    def find(self, name: str) -> Path | None:
        paths = (folder / os.path.expanduser(name) for folder in self.folders)
        return next((path for path in paths if os.path.exists(path)), None)

    def file_argument(self, use: Use, place: int = 0) -> str | None:
        call = use.call
        unnamed = [value for name, value in call.arguments() if not name]
        place -= use.is_piped
        given = [value for name, value in call.arguments() if name in (*_FILE_ARGUMENTS, "dir")]
        given += unnamed[place : place + 1] if place >= 0 and "text" not in call.names else []
        values = self.outline.values_of(given[0], use) if given else []
        name = text_of(values[0]) if len(values) == 1 else None
        is_file = name and "\n" not in name and name != "stdin" and not is_url(name)
        return name.removeprefix("file://") if name and is_file else None

    def problems(self, use: Use, function: str) -> Iterator[Problem]:
        if function in ("file.choose", "choose.files", "choose.dir"):
            message = f"{function}() needs someone to pick a file"
            yield Problem("machine", function, message, "write the file's name in its place")
        elif function == "setwd":
            yield from self._setwd(use)
        elif use.is_guarded:
            return
        elif _READERS.fullmatch(function) and (name := self.file_argument(use)):
            yield from self._reading(name)
        elif _WRITERS.fullmatch(function):
            yield from self._writing(self.file_argument(use, 1 if _takes_data(function) else 0))

    def _setwd(self, use: Use) -> Iterator[Problem]:
        name = self.file_argument(use)
        found = self.find(name) if name else None
        advice = "remove it, and run the script from its folder"
        if name is None or (found is None and (self.mentions[name] or use.is_guarded)):
            self.is_lost = True
        elif found is None:
            yield Problem("machine", name, f"setwd(): there is no folder '{name}'", advice)
        else:
            self.folders.append(found)
            if _ABSOLUTE.match(name):
                message = f"setwd('{name}') ties the script to this machine"
                yield Problem("machine", name, message, advice, stops=False)

    def _reading(self, name: str) -> Iterator[Problem]:
        is_absolute = _ABSOLUTE.match(name)
        if self.mentions[name] or (self.is_lost and not is_absolute):
            return
        if self.find(name) is None:
            bare = re.split(r"[/\\]", name)[-1]
            advice = f"'{bare}' is here" if bare and self.find(bare) else None
            advice = advice or (_MOVE_IT if is_absolute else None)
            yield Problem("machine", name, f"there is no file '{name}'", advice)
        elif is_absolute:
            message = f"the path '{name}' ties the script to this machine"
            yield Problem("machine", name, message, _MOVE_IT, stops=False)

    def _writing(self, name: str | None) -> Iterator[Problem]:
        if name and _ABSOLUTE.match(name):
            folder = re.sub(r"[^/\\]*$", "", name)
            is_made = any(self.mentions[spelling] for spelling in (folder, folder[:-1]))
            if self.find(folder) is None and not is_made:
                message = f"there is no folder '{folder}' to write into"
                yield Problem("machine", name, message, "give the file's name alone")


def _takes_data(writer: str) -> bool:
    return "write" in writer or writer == "saveRDS"
