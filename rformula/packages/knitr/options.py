"""``opts_chunk``: the options of the chunks that follow."""

from rformula.runtime.binding import Dots, Interpreter, r_constant, r_function
from rformula.runtime.registry import find_builtin
from rformula.values import NULL, List, RValue, to_value

_KNITR_DEFAULTS = {
    "eval": True, "echo": True, "include": True, "message": True, "warning": True,
    "results": "markup", "comment": "##", "fig.width": 7.0, "fig.height": 7.0, "cache": False,
}  # fmt: skip


class ChunkDefaults(dict[str, RValue]):
    """What the document and its code have set."""


@r_function(".set_chunk_options", visibility="invisible")
def set_chunk_options(interpreter: Interpreter, dots: Dots) -> None:
    """``opts_chunk$set``."""
    for name, value in dots.items():
        given = value.items() if not name and isinstance(value, List) else [(name or "", value)]
        interpreter.state(ChunkDefaults).update(given)


@r_function(".get_chunk_options")
def get_chunk_options(interpreter: Interpreter, name: str | None = None) -> RValue:
    """``opts_chunk$get``."""
    known = {key: to_value(value) for key, value in _KNITR_DEFAULTS.items()}
    known |= interpreter.state(ChunkDefaults)
    return List.named(known) if name is None else known.get(name, NULL)


@r_constant("opts_chunk")
def opts_chunk() -> List:
    return List.named({x: find_builtin(f".{x}_chunk_options") or NULL for x in ("get", "set")})
