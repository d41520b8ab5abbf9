"""Plots by which to judge imputations, as lattice objects: observed in blue, imputed in red."""

from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import Value, present
from rformula.packages.graphics.notes import not_followed
from rformula.packages.lattice.objects import operands, stacked, trellis
from rformula.plots.style import numbers
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, Unsupported, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Array,
    Call,
    Character,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    as_double,
    as_list,
    to_value,
)
from rformula.values.factors import is_factor, make_factor
from rformula.values.frames import row_count
from rformula.values.indexing.extraction import field

_OBSERVED, _IMPUTED = "#006CC2B3", "#B61A51B3"
_FREE = {"relation": "free"}
_LACKED = ("allow.multiple", "outer", "subset")
_PASSED = (
    "as.table", "theme", "mayreplicate", "drop.unused.levels", "panel", "default.prepanel",
    "subscripts",
)  # fmt: skip


@r_function("plot.mids", in_dots=("theme", "layout", "type", "col", "lty"))
def plot_chains(ctx: Interpreter, x: List, y: Value = None, *, dots: LazyDots) -> List:
    """The mean and spread of each chain's imputations, which should mix and show no trend."""
    if y is not None and not isinstance(y, Character):
        raise UnsupportedError(
            "rformula's plot() of imputations takes names as 'y', and no formula"
        )
    means, variances = (as_double(field(x, name)).shaped() for name in ("chainMean", "chainVar"))
    names = as_list(field(x, "imp")).names or []
    panels = {
        f"{name}: {label}": values[place]
        for place, name in enumerate(names[: len(means) * (means.ndim == 3)])
        for label, values in (("mean", means), ("sd", np.sqrt(variances)))
        if np.isfinite(means[place]).any() and (y is None or name in y.data)
    }
    values, owners = stacked(panels)
    steps, chains = (
        np.tile(side.ravel("F") + 1, len(panels)) for side in np.indices(means.shape[1:])
    )
    usual: dict[str, Any] = {
        "type": "l",
        "layout": (2, 3),
        "as_table": True,
        "scales": {"y": _FREE},
    }
    return trellis(
        "xyplot",
        steps,
        values,
        {"panel": owners},
        chains,
        _given(ctx, dots),
        xlab="Iteration",
        **usual,
    )


def _given(ctx: Interpreter, dots: LazyDots) -> dict[str, RValue]:
    """A theme is only noted, and so its code, such as ``mice.theme()``, need not run."""
    dots.refuse(ctx.site.name, list(dots.named))
    not_followed(ctx, *dots.named.keys() & {"theme", "mayreplicate"})
    return {k: x.force() for k, x in dots.named.items() if k not in ("theme", "mayreplicate")}


def _completed(x: List, name: str) -> tuple[Array, Array]:
    """A column as observed and as in each completed set, by row; and which values are imputed."""
    if not len(column := numbers(field(field(x, "data"), name))):
        raise RError(f"object '{name}' not found")
    table = np.tile(column, (int(numbers(field(x, "m"))[0]) + 1, 1))
    for row, drawn in zip(table[1:], as_list(field(field(x, "imp"), name)).data, strict=False):
        if len(drawn) == np.isnan(column).sum():
            row[np.isnan(column)] = numbers(drawn)
    return table, np.isnan(column) & ~np.isnan(table)


def _named(side: RValue) -> list[str]:
    if any(isinstance(term, Call) for term in operands(side, "+")):
        raise UnsupportedError("rformula's plots of imputations take only sums of plain variables")
    return list(map(deparse_line, operands(side, "+")))


def _chosen(x: List, formula: Value, fewest: int) -> list[str]:
    """Those in the formula, or else the numeric variables with that many imputed values."""
    if isinstance(formula, Call) and formula.args:
        return [name for side in formula.args for name in _named(side) if name != ".imp"]
    return [
        name
        for name, sets in as_list(field(x, "imp")).items()
        if row_count(sets) >= fewest and not is_factor(field(field(x, "data"), name))
    ]


@r_function("densityplot.mids", lacks=_LACKED, in_dots=(*_PASSED, "plot.points"))
def plot_densities(
    ctx: Interpreter,
    x: List,
    data: Value = None,
    na_groups: Unsupported = None,
    groups: Unsupported = None,
    *,
    dots: LazyDots,
    thicker: float = 2.5,
) -> List:
    """The density of the observed values, and of each set of imputations."""
    tables = {name: _completed(x, name) for name in _chosen(x, data, 2)}
    shown = {
        name: np.where(drawn | (np.indices(t.shape)[0] == 0), t, np.nan)
        for name, (t, drawn) in tables.items()
    }
    values, owners = stacked(shown)
    count = len(next(iter(shown.values())))
    looks: Any = {
        "col": [_OBSERVED, *[_IMPUTED] * (count - 1)],
        "lwd": [thicker, *[1] * (count - 1)],
    }
    usual: dict[str, Any] = {"scales": _FREE, "as_table": True, "plot_points": False}
    sets = np.arange(len(values)) % count
    return trellis(
        "densityplot", values, None, {"variable": owners}, sets, _given(ctx, dots), **looks, **usual
    )


@r_function(
    "stripplot.mids",
    "bwplot.mids",
    lacks=_LACKED,
    in_dots=(*_PASSED, "jitter.data", "horizontal"),
)
def plot_strips(
    ctx: Interpreter,
    site: CallSite,
    x: List,
    data: Promise | None = None,
    na_groups: Unsupported = None,
    groups: Unsupported = None,
    *,
    dots: LazyDots,
) -> List:
    """The values of each completed set, beside the observed ones."""
    formula: Value = None
    if data is not None:  # a column's bare name stands for its formula
        is_column = isinstance(data.expr, Symbol) and len(field(field(x, "data"), data.expr.name))
        formula = Call.to("~", data.expr) if is_column else data.force()
    if isinstance(formula, Call) and [*map(deparse_line, formula.args[1:])] not in ([], [".imp"]):
        raise UnsupportedError(f"rformula's {site.name}() takes only y + z ~ .imp as its formula")
    tables = {name: _completed(x, name) for name in _chosen(x, formula, 0)}
    values, owners = stacked({name: table.ravel() for name, (table, _) in tables.items()})
    is_drawn = np.concatenate([drawn.ravel() for _, drawn in tables.values()])
    codes = np.concatenate([np.indices(table.shape)[0].ravel() for table, _ in tables.values()])
    sets, by = make_factor(codes, [str(k) for k in range(codes.max() + 1)]), {"variable": owners}
    usual: dict[str, Any] = {"scales": {"y": _FREE}, "as_table": True, "xlab": "Imputation number"}
    if site.name.startswith("bwplot"):
        return trellis(
            "bwplot",
            sets,
            np.where(is_drawn | (codes == 0), values, np.nan),
            by,
            None,
            _given(ctx, dots),
            **usual,
        )
    usual |= {"col": [_OBSERVED, _IMPUTED], "jitter_data": True}
    return trellis("stripplot", sets, values, by, _origins(is_drawn), _given(ctx, dots), **usual)


def _origins(is_drawn: Array) -> RValue:
    return make_factor(is_drawn.astype(int), ["observed", "imputed"])


@r_function("xyplot.mids", lacks=_LACKED, in_dots=_PASSED)
def plot_scatter(
    ctx: Interpreter,
    x: List,
    data: Call,
    na_groups: Unsupported = None,
    groups: Unsupported = None,
    *,
    dots: LazyDots,
) -> List:
    """One variable against others, in red where it is imputed; ``| .imp`` gives a panel a set."""
    right, *given = operands(data.args[-1], "|") if len(data.args) == 2 else [data]
    if (
        len(data.args) != 2
        or len(left := _named(data.args[0])) != 1
        or list(map(deparse_line, given)) not in ([], [".imp"])
    ):
        raise UnsupportedError(
            "rformula's xyplot() of imputations takes y ~ x + z, or y ~ x | .imp"
        )
    (up, is_drawn), names = _completed(x, left[0]), _named(right)
    across, owners = stacked({name: _completed(x, name)[0].ravel() for name in names})
    sets = np.tile(np.indices(up.shape)[0].ravel(), len(names))
    by = present(
        variable=owners if len(names) > 1 else None, imputation=to_value(sets) if given else None
    )
    origins = _origins(np.tile(is_drawn.ravel(), len(names)))
    usual: dict[str, Any] = {
        "col": [_OBSERVED, _IMPUTED],
        "as_table": True,
        "xlab": " + ".join(names),
        "ylab": left[0],
    }
    usual |= {"scales": {"x": _FREE}} if len(names) > 1 else {}
    return trellis(
        "xyplot", across, np.tile(up.ravel(), len(names)), by, origins, _given(ctx, dots), **usual
    )
