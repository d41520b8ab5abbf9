"""Numbers shown as symbols, for the shape of a correlation matrix at a glance."""

import numpy as np

from rformula.runtime.binding import r_function
from rformula.values import (
    NULL,
    Array,
    Atomic,
    Character,
    Context,
    Double,
    List,
    Logical,
    Number,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
)
from rformula.values.attributes import dimnames_of

_CUTPOINTS = Double.of([0.3, 0.6, 0.8, 0.9, 0.95])
_NOQUOTE = Character.of(["noquote"])
_NOT_GIVEN = Logical.of([])


@r_function("symnum")
def symnum(
    ctx: Context,
    x: Atomic,
    cutpoints: Double | None = None,
    symbols: list[str] | None = None,
    legend: bool | None = None,
    na: Atomic = Character.of(["?"]),  # noqa: B008
    eps: float = 1e-5,
    numeric_x: bool | None = None,
    corr: bool | None = None,
    show_max: RValue = _NOT_GIVEN,
    show_min: RValue = NULL,
    abbr_colnames: RValue = _NOT_GIVEN,
    lower_triangular: bool | None = None,
    diag_lower_tri: bool | None = None,
) -> RValue:
    """Replace each number by the symbol of the interval that it falls in."""
    if not len(x):
        return Character.of([]).with_attr("dim", x.attr("dim")).with_attr("class", _NOQUOTE)
    if not isinstance(x, Number) or x.inherits("factor"):
        raise RError("'x' must be numeric or logical")
    if len(x.dim or ()) > 2:
        raise UnsupportedError("rformula's symnum() does not support more than two dimensions")
    if len(na) != 1:
        raise RError("invalid 'na' argument")
    numeric = not isinstance(x, Logical) if numeric_x is None else numeric_x
    corr = cutpoints is None and numeric if corr is None else corr
    symbols = symbols or ([" ", ".", ",", "+", "*", "B"] if numeric else [".", "|"])
    if show_max is _NOT_GIVEN:
        show_max = Character.of(["1"]) if corr else NULL
    values, missing = as_double(x).data, x.is_na()
    cuts = np.sort((cutpoints or _CUTPOINTS).data)
    if numeric:
        cuts = np.unique([0, *cuts, 1]) if corr else cuts
        values = np.abs(values) if corr else values
        cells = np.array(symbols, object)[_intervals(values, cuts, len(symbols), corr, eps)]
        for shown, extreme, digit in (
            (show_max, values >= cuts[-1] - eps, cuts[-1]),
            (show_min, values <= cuts[0] + eps, cuts[0]),
        ):
            if len(shown):
                cells[extreme] = shown.data[0] if isinstance(shown, Character) else f"{digit:.1g}"
    elif len(symbols) != 2:
        raise RError("must have 2 'symbols' for logical 'x' argument")
    else:
        cells = np.array(symbols, object)[(values == 1).astype(int)]
    na_text = na.data[0] if isinstance(na, Character) else ""
    cells[missing] = na_text
    is_matrix = len(x.dim or ()) == 2
    if is_matrix and (corr and numeric if lower_triangular is None else lower_triangular):
        diagonal = corr and show_max is not NULL if diag_lower_tri is None else diag_lower_tri
        cells[np.triu(np.ones(x.shaped().shape, bool), int(diagonal)).ravel(order="F")] = ""
    result = Character(cells, x.attributes)
    if is_matrix:
        result = result.with_attr("dimnames", _short_dimnames(ctx, x, abbr_colnames))
    if len(symbols) >= 3 if legend is None else legend:
        ends = [as_character(ctx.call("format", cut)).data[0] for cut in cuts.tolist()]
        pieces = [
            f"{end} \u2018{symbol}\u2019 " for end, symbol in zip(ends, symbols, strict=False)
        ]
        note = (
            f" \t    ## NA: \u2018{na_text}\u2019"
            if missing.any() and isinstance(na, Character)
            else ""
        )
        result = result.with_attr("legend", Character.of(["".join(pieces) + ends[-1] + note]))
    return result.with_attr("class", _NOQUOTE)


def _intervals(values: Array, cuts: Array, symbol_count: int, corr: bool, eps: float) -> Array:
    if len(np.unique(cuts)) < len(cuts) or (corr and (cuts[0] < 0 or cuts[-1] > 1)):
        where = " in 0 < cuts < 1" if corr else ""
        raise RError(
            f"'cutpoints' must be unique{where}, but are = {'|'.join(f'{c:g}' for c in cuts)}"
        )
    if (values < cuts[0] - eps).any() or (values > cuts[-1] + eps).any():
        raise RError(f"'x' must be between {-1 if corr else cuts[0]:g} and {cuts[-1]:g}")
    if symbol_count != len(cuts) - 1:
        side = "less" if corr else "more"
        raise RError(f"number of 'cutpoints' must be one {side} than number of symbols")
    return np.clip(np.searchsorted(cuts, values) - 1, 0, symbol_count - 1)


def _short_dimnames(ctx: Context, x: Atomic, least: RValue) -> List:
    rows, columns = dimnames_of(x)
    column_count = x.shaped().shape[1]
    if x.attr("dimnames") is None:
        return List.of([NULL, Character.of([""] * column_count)])
    short: RValue = columns or NULL
    if least is NULL:
        short = Character.of([""] * column_count)
    elif columns is not None and (length := [*as_double(least).data, 1][0]):
        short = ctx.call("abbreviate", columns, minlength=length).with_attributes(None)
    return List.of([rows or NULL, short], getattr(x.attr("dimnames"), "names", None))
