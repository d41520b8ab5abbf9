"""Errors and warnings from a verb's arguments, which say in which argument and group they arose."""

from collections.abc import Iterator
from contextlib import contextmanager

from rformula.runtime.binding import Interpreter
from rformula.runtime.conditions import Handler, condition_call, condition_message, make_condition
from rformula.syntax.deparser import deparse_line
from rformula.tidy.mask import Mask
from rformula.tidy.messages import caused_by, explained, wrapped
from rformula.values import NULL, Call, RValue, Symbol
from rformula.values.text.number_text import counted


@contextmanager
def reported(mask: Mask, verb: str) -> Iterator[Mask]:
    """Warnings are held back, and come as one when the verb has computed its arguments."""
    session, held = mask.ctx, mask.warnings
    assert isinstance(session, Interpreter)

    def hold(condition: RValue) -> None:
        if mask.argument and any(x.name == "muffleWarning" for x in session.conditions.restarts):
            cause = caused_by("warning", condition_message(condition), condition_call(condition))
            held.append("" if held else f"{wrapped(*mask.place())}\n{cause}")
            session.conditions.invoke_restart("muffleWarning")

    session.stand_ins.append((len(session.frames), NULL))  # the verb's caller is not the cause
    try:
        with (
            session.conditions.handling([Handler("warning", hold)]),
            explained(session, mask.place),
        ):
            yield mask
    finally:
        session.stand_ins.pop()
    mask.argument = None
    if held:
        written = session.site.call.function
        verb = (
            deparse_line(written)
            if isinstance(written, Call | Symbol) and session.site.name == verb
            else verb
        )
        session.conditions.warn(
            make_condition(_summary(held, verb), NULL, "rlang_warning", "warning")
        )


def _summary(held: list[str], verb: str) -> str:
    if len(held) == 1:
        return f"There was 1 warning in `{verb}()`.\n{held[0]}"
    return (
        f"There were {len(held)} warnings in `{verb}()`.\nThe first warning was:\n{held[0]}\n"
        "ℹ Run `dplyr::last_dplyr_warnings()` to see the "
        f"{counted(len(held) - 1, 'remaining warning')}."
    )
