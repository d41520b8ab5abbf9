"""The theme: the looks that panels have unless they are told otherwise."""

import contextlib
from collections.abc import Iterator
from typing import Any

from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.values import NULL, Context, List, RError, RValue, to_value

COLOURS = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#56B4E9", "#F0E442", "#CC79A7"]
_FILLS = ["#94C6FF", "#FFD6AD", "#76E3B8", "#FFBBA9", "#BCE1FF", "#FFF691", "#FFC1E1"]
_LINE = {"alpha": 1.0, "col": COLOURS[0], "lty": 1.0, "lwd": 1.0}
_SYMBOL = {"alpha": 1.0, "cex": 0.8, "col": COLOURS[0], "font": 1.0, "pch": 1.0, "fill": _FILLS[0]}
_POLYGON = {"alpha": 1.0, "col": _FILLS[0], "border": "black", "lty": 1.0, "lwd": 1.0}


def _for_groups(look: dict[str, Any], **colours: list[str]) -> dict[str, Any]:
    return {
        name: x if name == "border" else [x] * len(COLOURS) for name, x in look.items()
    } | colours


_FOLLOWED: dict[str, dict[str, Any]] = {
    "add.line": _LINE | {"col": "black"},
    "plot.polygon": _POLYGON,
    "box.rectangle": _LINE | {"fill": "transparent"},
    "dot.symbol": _SYMBOL | {"pch": 16.0},
    "plot.line": _LINE,
    "plot.symbol": _SYMBOL,
    "reference.line": _LINE | {"col": "gray90"},
    "strip.background": {"alpha": 1.0, "col": ["gray95"] * len(COLOURS)},
    "superpose.line": _for_groups(_LINE, col=COLOURS),
    "superpose.symbol": _for_groups(_SYMBOL, col=COLOURS, fill=_FILLS),
    "superpose.polygon": _for_groups(_POLYGON, col=_FILLS),
}


class Theme:
    def __init__(self) -> None:
        self.parts = {
            name: {key: to_value(x) for key, x in look.items()} for name, look in _FOLLOWED.items()
        }


def look_of(ctx: Context, part: str) -> dict[str, Any]:
    return dict(ctx.state(Theme).parts[part])


def _change(ctx: Interpreter, changes: RValue) -> None:
    if not isinstance(changes, List) or not all(isinstance(x, List) for x in changes.data):
        raise RError("Invalid theme specified")
    theme = ctx.state(Theme)
    theme.parts = theme.parts | {
        name: theme.parts.get(name, {}) | dict(look.items())  # type: ignore[attr-defined]
        for name, look in changes.items()
    }
    if others := [name for name, _ in changes.items() if name not in _FOLLOWED]:
        ctx.note(f"rformula does not follow these parts of a lattice theme: {', '.join(others)}")


@contextlib.contextmanager
def using_theme(ctx: Interpreter, changes: RValue | None) -> Iterator[None]:
    before = ctx.state(Theme).parts
    try:
        _change(ctx, changes or List.of([]))
        yield
    finally:
        ctx.state(Theme).parts = before


@r_function("trellis.par.get")
def get_theme(ctx: Context, name: str | None = None) -> Any:
    """One part of the theme, or all those that are followed."""
    parts = ctx.state(Theme).parts
    return parts if name is None else parts.get(name, NULL)


@r_function("trellis.par.set", visibility="invisible", lacks=["strict"])
def set_theme(
    ctx: Interpreter,
    name: RValue | None = None,
    value: List | None = None,
    *,
    dots: Dots,
    theme: RValue | None = None,
    warn: bool = True,
) -> None:
    """Change the look of later plots."""
    del warn  # about a device that is not open yet
    if value is not None and name is not None:
        name = ctx.call("setNames", List.of([value]), name)
    for changes in filter(None, (name, theme, List.named(dots.named))):
        _change(ctx, changes)
