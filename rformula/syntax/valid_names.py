"""Turning any text into a name that R code can use without backticks."""

import re
from collections.abc import Iterable

from rformula.syntax.literals import RESERVED_WORDS
from rformula.values.frames import make_unique

_VALID_START = re.compile(r"[^\W\d_]|\.(?!\d)")
_INVALID = re.compile(r"[^\w.]|[²³¹¼-¾⁰⁴-⁹₀-₉]")


def make_name(text: str | None) -> str:
    if text is None:
        return "NA."
    name = _INVALID.sub(".", text if _VALID_START.match(text) else "X" + text)
    return name + "." if name in RESERVED_WORDS else name


def make_names(
    texts: Iterable[str | None], *, unique: bool = False, underscores: bool = True
) -> list[str]:
    """``make.names``."""
    texts = list(texts)
    names = [make_name(text) for text in texts]
    if not underscores:
        names = [name.replace("_", ".") for name in names]
    if unique and len(set(names)) < len(names):
        # Names that were valid as given have the first claim.
        order = sorted(range(len(names)), key=lambda place: names[place] != texts[place])
        for place, name in zip(order, make_unique([names[p] for p in order]), strict=True):
            names[place] = name
    return names
