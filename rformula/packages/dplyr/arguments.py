"""The checks that the verbs make of their arguments."""

from rformula.runtime.binding import CallSite, LazyDots, no_method
from rformula.tidy.selection import selected_names
from rformula.values import Context, List, RError, RValue
from rformula.values.frames import is_frame


def data_of(site: CallSite, value: RValue) -> List:
    if not is_frame(value):
        raise no_method(site.name, value)
    return value


def check_empty(dots: LazyDots) -> None:
    """Many verbs have a ``...`` only so that the later arguments must be named."""
    if len(dots):
        given = f"`{dots.names[0]}`" if dots.names[0] else "an argument without a name"
        raise RError("`...` must be empty.", hint=f"It holds {given}.")


def columns_in(ctx: Context, frame: List, dots: LazyDots) -> list[str]:
    """The columns that a ``...`` selects, where a name can only be a misspelt argument."""
    if dots.named:
        raise RError(
            "Can't rename variables in this context.",
            hint=f"`{next(iter(dots.named))}` is not an argument.",
        )
    return selected_names(ctx, frame, *dots)
