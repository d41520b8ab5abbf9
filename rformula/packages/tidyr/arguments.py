"""Reading the arguments that several of tidyr's verbs share."""

from rformula.packages.dplyr.arguments import data_of, frame_argument
from rformula.runtime.binding import CallSite
from rformula.tidy.quosures import capture
from rformula.values import Character, Context, List, Promise, RError, RValue, Symbol, as_character
from rformula.values.frames.tibbles import ungrouped

_PLAIN_FUNCTIONS = ("separate_wider", "separate_longer", "unnest_", "chop", "unchop")


def table_of(site: CallSite, value: RValue) -> List:
    """The data of a verb. tidyr keeps groups, but not dplyr's rowwise mode."""
    is_generic = not site.name.startswith(_PLAIN_FUNCTIONS)
    frame = data_of(site, value) if is_generic else frame_argument(value, "data")
    return ungrouped(frame) if frame.inherits("rowwise_df") else frame


def name_given(ctx: Context, argument: Promise | None, default: str) -> str:
    """The name of a new column, written bare or as a string."""
    expr = capture(ctx, argument).expr if argument else Symbol(default)
    if not isinstance(expr, Symbol | Character):
        raise RError("Can't convert to a symbol.")
    return str(as_character(expr).data[0])


def converted(ctx: Context, column: RValue) -> RValue:
    return ctx.call("type.convert", ctx.call("as.character", column), **{"as.is": True})
