"""File names as text."""

import os

from rformula.runtime.binding import Dots, r_function
from rformula.values import Character, Context, RValue, as_character
from rformula.values.text.string_vectors import map_strings, recycled, require_text


@r_function("file.path")
def file_path(ctx: Context, dots: Dots, fsep: str = "/") -> Character:
    parts = [as_character(ctx.call("as.character", value)) for value in dots]
    rows = recycled(*parts)
    return Character.of([fsep.join("NA" if x is None else x for x in row) for row in rows])


def _paths(path: RValue) -> Character:
    return require_text(path, "a character vector argument expected")


@r_function("basename")
def basename(path: RValue) -> Character:
    return map_strings(_paths(path), lambda name: os.path.basename(name.rstrip("/")))


@r_function("dirname")
def dirname(path: RValue) -> Character:
    def parent(name: str) -> str:
        return name and (os.path.dirname(os.path.expanduser(name).rstrip("/") or "/") or ".")

    return map_strings(_paths(path), parent)


@r_function("path.expand")
def path_expand(ctx: Context, path: RValue) -> Character:
    ctx.path(".")  # the home folder is not for a session without files to see
    return map_strings(require_text(path, "invalid 'path' argument"), os.path.expanduser)
