"""The checks that the verbs make of their arguments."""

from rformula.runtime.binding import CallSite, LazyDots, no_method
from rformula.syntax.deparser import deparse_line
from rformula.tidy.messages import described, must_be, tidy_error
from rformula.tidy.selection import selected_names
from rformula.values import Character, Context, Double, List, RError, RValue, UnsupportedError
from rformula.values.frames import column_names, is_frame

# The generic that R's error names, for verbs that are none themselves.
_GENERICS = {
    "top_n": "filter",
    "top_frac": "filter",
    "group_rows": "group_data",
    "add_count": "group_by",
}


def data_of(site: CallSite, value: RValue) -> List:
    if not is_frame(value):
        reads_names = site.name.endswith(("_all", "_at", "_if", "add_tally"))
        raise no_method("tbl_vars" if reads_names else _GENERICS.get(site.name, site.name), value)
    return value


def frame_argument(value: RValue, name: str) -> List:
    """The data of a verb that is no generic."""
    if not is_frame(value):
        raise must_be(name, "a data frame", value)
    return value


def distinctly_named(site: CallSite, frame: List) -> List:
    if len(set(column_names(frame))) < len(frame):
        raise UnsupportedError(f"rformula's {site.name}() takes no frame with repeated names")
    return frame


def two_tables(site: CallSite, x: RValue, y: RValue) -> tuple[List, List]:
    left = data_of(site, x)
    if not is_frame(y):
        raise tidy_error(
            "`x` and `y` must share the same src.",
            f"ℹ `x` is {described(x)}.",
            f"ℹ `y` is {described(y)}.",
            "ℹ Set `copy = TRUE` if `y` can be copied to the same source as `x` (may be slow).",
        )
    return left, y


def strings_of(value: RValue, name: str) -> list[str]:
    """Neither a factor nor a logical NA passes for text."""
    if not isinstance(value, Character):
        raise must_be(name, "a character vector", value)
    return value.to_list()


def whole_number(value: float, name: str) -> int:
    if not value.is_integer():
        raise must_be(name, "a whole number", Double.of([value]))
    return int(value)


def _problems(dots: LazyDots, headline: str, *, named_only: bool) -> RError:
    lines = [
        f"• {name or f'..{place}'} = {deparse_line(promise.expr)}"
        for place, (name, promise) in enumerate(dots.items(), 1)
        if name or not named_only
    ]
    advice = ["ℹ Did you forget to name an argument?"] * (not named_only and bool(dots.unnamed))
    return tidy_error(headline, f"✖ Problematic argument{'s' * (len(lines) > 1)}:", *lines, *advice)


def check_empty(dots: LazyDots) -> None:
    """Many verbs have a ``...`` only so that the later arguments must be named."""
    if len(dots):
        raise _problems(dots, "`...` must be empty.", named_only=False)


def check_unnamed(dots: LazyDots) -> None:
    if dots.named:
        headline = "Arguments in `...` must be passed by position, not name."
        raise _problems(dots, headline, named_only=True)


def columns_in(ctx: Context, frame: List, dots: LazyDots, *, may_name: bool = False) -> list[str]:
    """The columns that a ``...`` selects, where a name can only be a misspelt argument."""
    if dots.named:
        raise RError(
            "Can't rename variables in this context.",
            hint=f"`{next(iter(dots.named))}` is not an argument.",
        )
    return selected_names(ctx, frame, *dots, may_name=may_name)
