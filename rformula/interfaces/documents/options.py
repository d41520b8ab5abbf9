"""What a chunk's options ask for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rformula.values import Atomic, Character, Number, RError, RValue, UnsupportedError

REFUSED_OPTIONS = ("child", "code", "file", "ref.label", "engine", "opts.label")
"""These change which code runs, so going on without them would give other results."""

_READ = (
    "eval", "echo", "include", "error", "message", "warning", "results", "output", "comment",
    "fig.width", "fig.height", "fig.dim", "fig.asp", "fig.cap", "fig.show", "fig.keep", "dpi",
)  # fmt: skip
_WITHOUT_EFFECT = ("label", "cache", "autodep", "dependson", "purl", "freeze", "fig.path")
"""Chunks always run, and plots go into the page."""
_MOST_PIXELS = 10_000


@dataclass(frozen=True)
class ChunkOptions:
    eval: bool
    echo: bool
    include: bool
    error: bool
    message: bool
    warning: bool
    results: str
    comment: str
    shows_plots: bool
    width: float
    height: float
    dpi: float
    caption: str

    @classmethod
    def of(cls, given: Mapping[str, RValue]) -> "ChunkOptions":
        for name in REFUSED_OPTIONS:
            if name in given and len(given[name]):
                raise UnsupportedError(f"rformula does not support the chunk option '{name}'")

        def first(name: str, default: Any) -> Any:
            value = given.get(name)
            if value is None:
                return default
            return value.to_list()[0] if isinstance(value, Atomic) and len(value) else None

        def flag(name: str, default: bool = True) -> bool:
            value = first(name, default)
            if isinstance(value, bool) or (value is None and name in ("message", "warning")):
                return bool(value)
            raise UnsupportedError(
                f"rformula takes only TRUE or FALSE as the chunk option '{name}'"
            )

        output = first("output", True)
        results = first("results", "markup") if output is True else output
        width, height, dpi = _figure_size(given)
        return cls(
            flag("eval"), flag("echo"), flag("include"), flag("error", False),
            flag("message") and bool(output), flag("warning") and bool(output),
            "hide" if results is False else str(results), str(first("comment", "##") or ""),
            bool(output) and first("fig.show", "") != "hide" and first("fig.keep", "") != "none",
            width, height, dpi, str(first("fig.cap", "") or ""),
        )  # fmt: skip


def _figure_size(given: Mapping[str, RValue]) -> tuple[float, float, float]:
    def numbers(name: str, *default: float) -> list[float]:
        value = given.get(name)
        if value is None or not len(value):
            return list(default)
        if not isinstance(value, Number) or len(value) != len(default) or value.is_na().any():
            kind = "text" if isinstance(value, Character) else "that value"
            raise RError(f"the chunk option '{name}' takes numbers, not {kind}")
        return [float(number) for number in value.data]

    width, height = numbers("fig.dim", *numbers("fig.width", 7), *numbers("fig.height", 5))
    if "fig.asp" in given:
        height = width * numbers("fig.asp", height / (width or 1))[0]
    (dpi,) = numbers("dpi", 96)
    if not (dpi > 0 and all(1 <= side * dpi <= _MOST_PIXELS for side in (width, height))):
        raise RError(f"each side of a figure must have 1 to {_MOST_PIXELS} pixels")
    return width, height, dpi


def unread_options(given: Mapping[str, RValue]) -> list[str]:
    """Those that concern a layout which we do not make."""
    return [name for name in given if name not in (*_READ, *_WITHOUT_EFFECT, *REFUSED_OPTIONS)]
