"""Evaluating a formula's variables, and what is remembered about each for new data."""

import difflib
import re
from collections.abc import Iterable, Mapping

from rformula.values import (
    NULL,
    Atomic,
    Call,
    Character,
    Context,
    Double,
    Environment,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    Symbol,
    Vector,
    as_character,
)
from rformula.values.attributes import compact_row_count, compact_row_names, dimnames_of
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame, make_frame, make_unique, row_count
from rformula.values.language import symbols_in

_NOT_FOUND = re.compile(r"object '(.*)' not found")
_NOT_NUMBERS = frozenset({"Date", "POSIXt", "difftime"})

# By function: its arguments that are learned from the data, and the attribute that holds each.
_SPLINE_CONSTANTS = {name: name for name in ("knots", "Boundary.knots", "intercept")}
_LEARNED = {
    "poly": {"coefs": "coefs"},
    "polym": {"coefs": "coefs"},
    "scale": {"center": "scaled:center", "scale": "scaled:scale"},
    "ns": _SPLINE_CONSTANTS,
    "bs": {"degree": "degree", **_SPLINE_CONSTANTS},
}


def usable_data(ctx: Context, data: RValue | None) -> List | Environment | None:
    """The ``data`` argument as something that variables can be looked up in."""
    if data is None or data is NULL:
        return None
    if isinstance(data, Environment):
        return data
    if data.is_object and not data.inherits("data.frame"):
        data = ctx.call("as.data.frame", data)
    if data.attr("dim") is not None:
        raise RError("'data' must be a data.frame, not a matrix or an array")
    if not isinstance(data, List):
        raise RError("'data' must be a data.frame, environment, or list")
    return data


def column_names(data: RValue | None) -> list[str] | None:
    """What the dot can stand for."""
    return data.names if isinstance(data, List) else None


class Scope:
    """Looks names up in the data, and then where the formula was written."""

    def __init__(
        self, ctx: Context, data: List | Environment | None, env: Environment | None
    ) -> None:
        self.ctx = ctx
        self.columns = dict(reversed(data.items())) if isinstance(data, List) else {}
        outer = data if isinstance(data, Environment) else env or ctx.global_env
        self.env = Environment(outer, dict(self.columns))

    def evaluate(self, expr: RValue) -> RValue:
        if isinstance(expr, Symbol) and expr.name in self.columns:
            return self.columns[expr.name]
        try:
            return self.ctx.evaluate(expr, self.env)
        except RError as error:
            unknown = _NOT_FOUND.fullmatch(error.message)
            if unknown and self.columns and unknown[1] in symbols_in(expr):
                error.hint = nearest_column_hint(unknown[1], self.columns)
            raise

    def variable(self, expr: RValue, name: str) -> RValue:
        value = self.evaluate(expr)
        if not isinstance(value, Atomic):
            is_stray = isinstance(expr, Symbol) and self.columns and name not in self.columns
            raise RError(
                f"invalid type ({value.type_name}) for variable '{name}'",
                hint=nearest_column_hint(name, self.columns) if is_stray else None,
            )
        return value


def framed(ctx: Context, data: RValue | None) -> RValue | None:
    """For the few functions that take a matrix as their data."""
    return ctx.call("as.data.frame", data) if data is not None and data.attr("dim") else data


def variable_table(
    ctx: Context,
    columns: Mapping[str, RValue],
    data: RValue | None,
    has_response: bool,
    is_new: bool,
) -> List:
    """The evaluated variables as one frame, under the row names of the data or the response."""
    rows = data.attr("row.names") if data is not None else None
    data_size = row_count(data) if data is not None and is_frame(data) else None
    first = next(iter(columns.values()), None)
    size = (data_size or 0) if first is None else row_count(first)
    for name, column in columns.items():
        if len(column) != size and row_count(column) != size:
            raise RError(
                f"variable lengths differ (found for '{name}')",
                hint=f"It has {row_count(column)} rows, and '{next(iter(columns))}' has {size}.",
            )
    if is_new and data_size not in (None, size):
        ctx.warn(
            f"'newdata' had {data_size} row{'s' * (data_size != 1)} but "
            f"variable{'s' * (size != 1)} found ha{'ve' if size != 1 else 's'} "
            f"{size} row{'s' * (size != 1)}",
            NULL,
        )
    if rows is None and has_response and isinstance(first, Vector):
        rows = dimnames_of(first)[0] if first.dim else first.names_vector
        rows = rows and Character.of(make_unique(map(str, as_character(rows).data)))
    elif data_size != size:
        rows = None
    if rows is None or compact_row_count(rows) is not None:
        rows = compact_row_names(size, automatic=False)
    return make_frame(columns, rows)


def nearest_column_hint(name: str, columns: Iterable[str]) -> str:
    folded = {column.lower(): column for column in columns if column}
    nearest = difflib.get_close_matches(name.lower(), folded, 1)
    advice = f" Did you mean '{folded[nearest[0]]}'?" if nearest else ""
    return f"The data has no column '{name}'.{advice}"


def data_class(value: RValue) -> str:
    """The kind of a variable, as R's dataClasses attribute words it."""
    if isinstance(value, Logical):
        return "logical"
    if isinstance(value, Character):
        return "character"
    if value.attributes is None and isinstance(value, Double | Integer):
        return "numeric"
    if is_factor(value):
        return "ordered" if value.inherits("ordered") else "factor"
    if not isinstance(value, Double | Integer) or not _NOT_NUMBERS.isdisjoint(value.classes):
        return "other"
    dim = value.dim or ()
    return f"nmatrix.{dim[1]}" if len(dim) == 2 else "numeric"


def prediction_call(ctx: Context, expr: RValue, value: RValue) -> RValue:
    """The variable with its training constants written in: ``poly(x, 2, coefs = ...)``."""
    if not isinstance(expr, Call) or value.attributes is None:
        return expr
    if method := ctx.find_method("makepredictcall", value):
        return ctx.call(method, value, expr)
    function = expr.function
    if isinstance(function, Call) and function.name in ("::", ":::"):
        function = function.args[1]
    name = function.name if isinstance(function, Symbol) else ""
    if name not in _LEARNED:
        return expr
    learned = {argument: value.attr(attribute) for argument, attribute in _LEARNED[name].items()}
    constants = {argument: constant for argument, constant in learned.items() if constant}
    if name == "scale":
        constants = {
            argument: constant or Logical.of([0]) for argument, constant in learned.items()
        }
    if name in ("ns", "bs", "scale"):  # the constants replace every argument but x
        expr = Call(expr.function, [expr.argument("x") or expr.args[expr.names.index(None)]])
    for argument, constant in constants.items():
        expr = expr.with_argument(argument, constant)
    return expr
