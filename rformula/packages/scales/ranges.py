"""Breaks, transformations, and moving values from one range to another."""

from typing import Any

import numpy as np

from rformula.packages.stats.made_functions import like, made_function
from rformula.plots.ggplot.breaks import TRANSFORMS, extended_breaks
from rformula.plots.ggplot.stats_binning import bin_edges
from rformula.plots.ggplot.time_breaks import spaced_times
from rformula.runtime.binding import CallSite, r_function
from rformula.runtime.conversion import first_of
from rformula.values import (
    Character,
    Context,
    Double,
    Function,
    Record,
    RError,
    RValue,
    UnsupportedError,
    as_double,
)

_FIELDS = "name transform inverse d_transform d_inverse breaks minor_breaks format domain"
_MONTH, _UNIT = Character.of(["1 month"]), Double.of([0, 1])


@r_function("pretty_breaks", "breaks_pretty", "breaks_extended")
def break_finder(ctx: Context, site: CallSite, n: int = 5) -> Function:
    """A function that finds about n round breaks."""

    def breaks(x: RValue) -> Any:
        if site.name != "breaks_extended":
            return ctx.call("pretty", x, n)
        low, high = as_double(ctx.call("range", x, finite=True)).data.tolist()
        return extended_breaks(low, high, min(max(n, 2), 1000))

    return made_function(site.name, breaks)


@r_function("breaks_width", "date_breaks")
def spaced_breaks(ctx: Context, site: CallSite, width: RValue = _MONTH) -> Function:
    """A function that finds breaks a number, or a time such as "2 months", apart."""

    def breaks(x: RValue) -> Any:
        if isinstance(width, Character):
            return spaced_times(ctx, x, width)
        if not len(finite := as_double(x).data[np.isfinite(as_double(x).data)]):
            return finite
        low, high = finite.min(), finite.max()
        return bin_edges((low, high), 0, first_of(as_double(width), "width") or 0, boundary=0)

    return made_function(site.name, breaks)


@r_function(
    "log10_trans", "log2_trans", "log1p_trans", "sqrt_trans", "reverse_trans", "identity_trans",
    "transform_log10", "transform_log2", "transform_log1p", "transform_sqrt", "transform_reverse",
    "transform_identity",
)  # fmt: skip
def transformation(site: CallSite) -> Record:
    """For a scale's `transform`."""
    name = site.name.removeprefix("transform_").removesuffix("_trans")
    return Record(TRANSFORMS[name], dict.fromkeys(_FIELDS.split(), _refuse_field), ["transform"])


def _refuse_field() -> None:
    raise UnsupportedError("rformula's transformations serve only as a scale's `transform`")


def _ends(given: list[float], name: str) -> list[float]:
    if len(given) != 2:
        raise RError(f"`{name}` must be a vector of length 2.")
    return given


@r_function("squish", "oob_squish")
def squish(x: Double, range: RValue = _UNIT) -> Double:
    """Move finite values beyond a range to its ends."""
    low, high = _ends(as_double(range).data.tolist() or [np.nan] * 2, "range")
    inside = np.fmin(np.fmax(x.data, np.float64(low)), np.float64(high))  # NA is no bound
    return like(x, np.where(np.isfinite(x.data), inside, x.data))


@r_function("oob_keep", "rescale_none")
def keep(x: RValue, range: RValue | None = None) -> RValue:
    """Leave values beyond a range where they are."""
    del range  # which every `oob` function is given
    return x


@r_function("rescale")
def rescale(x: Double, to: list[float] | None = None, from_: list[float] | None = None) -> Double:
    """Map a range of values onto another, by default onto 0 to 1."""
    known = x.data[np.isfinite(x.data)]
    first, last = _ends(to or [0, 1], "to")
    low, high = _ends(from_ or [min(known, default=0), max(known, default=0)], "from")
    shares = (x.data - low) / (high - low) if high != low else x.data * 0 + 0.5
    x = x.with_attr("class", None).with_attr("tzone", None) if x.is_object else x
    return like(x, shares * (last - first) + first)
