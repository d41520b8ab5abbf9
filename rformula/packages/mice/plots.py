"""Plots by which to judge imputations, as lattice objects: observed in blue, imputed in red."""

from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import Value, present
from rformula.packages.lattice.objects import operands, stacked, trellis
from rformula.plots.style import numbers
from rformula.runtime.binding import CallSite, Dots, Unsupported, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Array,
    Call,
    List,
    RError,
    RValue,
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
_LACKED = [
    "mayreplicate",
    "theme",
    "allow.multiple",
    "outer",
    "drop.unused.levels",
    "panel",
    "default.prepanel",
    "subscripts",
    "subset",
]


@r_function("plot.mids", in_dots=("layout", "type", "col", "lty"))
def plot_chains(x: List, y: Unsupported = None, theme: Unsupported = None, *, dots: Dots) -> List:
    """The mean and spread of each chain's imputations, which should mix and show no trend."""
    dots.refuse("plot.mids", list(dots.named))
    means, variances = (as_double(field(x, name)).shaped() for name in ("chainMean", "chainVar"))
    names = as_list(field(x, "imp")).names or []
    panels = {
        f"{name}: {label}": values[place]
        for place, name in enumerate(names[: len(means) * (means.ndim == 3)])
        for label, values in (("mean", means), ("sd", np.sqrt(variances)))
        if np.isfinite(means[place]).any()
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
        "xyplot", steps, values, {"panel": owners}, chains, dots.named, xlab="Iteration", **usual
    )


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


@r_function("densityplot.mids", lacks=_LACKED, in_dots=("as.table", "plot.points"))
def plot_densities(
    x: List,
    data: Value = None,
    na_groups: Unsupported = None,
    groups: Unsupported = None,
    *,
    dots: Dots,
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
    looks = {"col": [_OBSERVED, *[_IMPUTED] * (count - 1)], "lwd": [thicker, *[1] * (count - 1)]}
    usual: dict[str, Any] = {"scales": _FREE, "as_table": True, "plot_points": False}
    sets = np.arange(len(values)) % count
    return trellis(
        "densityplot", values, None, {"variable": owners}, sets, dots.named, **looks, **usual
    )


@r_function(
    "stripplot.mids",
    "bwplot.mids",
    lacks=_LACKED,
    in_dots=("as.table", "jitter.data", "horizontal"),
)
def plot_strips(
    site: CallSite,
    x: List,
    data: Value = None,
    na_groups: Unsupported = None,
    groups: Unsupported = None,
    *,
    dots: Dots,
) -> List:
    """The values of each completed set, beside the observed ones."""
    tables = {name: _completed(x, name) for name in _chosen(x, data, 0)}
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
            dots.named,
            **usual,
        )
    usual |= {"col": [_OBSERVED, _IMPUTED], "jitter_data": True}
    return trellis("stripplot", sets, values, by, _origins(is_drawn), dots.named, **usual)


def _origins(is_drawn: Array) -> RValue:
    return make_factor(is_drawn.astype(int), ["observed", "imputed"])


@r_function("xyplot.mids", lacks=_LACKED, in_dots=("as.table",))
def plot_scatter(
    x: List, data: Call, na_groups: Unsupported = None, groups: Unsupported = None, *, dots: Dots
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
        "xyplot", across, np.tile(up.ravel(), len(names)), by, origins, dots.named, **usual
    )
