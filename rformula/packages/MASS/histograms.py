"""``truehist``, and the plots of a discriminant analysis."""

from typing import Literal

import numpy as np

from rformula.models.discriminant.lda import LdaFit
from rformula.packages.graphics.notes import not_followed
from rformula.packages.stats.made_functions import made_function
from rformula.runtime.binding import Dots, Interpreter, Unsupported, r_function
from rformula.runtime.conversion import choose
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Array,
    Character,
    Context,
    Double,
    Promise,
    RError,
    RValue,
    as_double,
    as_list,
    from_array,
)
from rformula.values.sequences import check_length

_BIN_RULES = {"scott": "nclass.scott", "freedman-diaconis": "nclass.FD", "fd": "nclass.FD"}


def _finite(values: RValue) -> Array:
    if values.inherits("factor"):
        raise RError("\u2018min\u2019 not meaningful for factors")
    data = as_double(values).data
    if not np.isfinite(data).any():
        raise RError("the data have no finite values")
    return np.asarray(data[np.isfinite(data)])


def _breaks(
    ctx: Context, x: Array, nbins: RValue | int, h: float | None, x0: float | None
) -> Array:
    """Bins of width h, which by default is a round number, with an edge at x0."""
    if h is None:
        if isinstance(nbins, Character):
            nbins = ctx.call(
                _BIN_RULES[choose(ctx.call("tolower", nbins), [*_BIN_RULES], "nbins")], x
            )
        h = np.ptp(as_double(ctx.call("pretty", x, nbins)).data[:2]) or 1.0
    x0 = -h / 1000 if x0 is None else x0
    if not (0 < h < np.inf and np.isfinite(x0)):
        raise RError("'h' must be strictly positive")
    check_length(np.ptp(x) / h)
    return x0 + h * np.arange(np.floor((x.min() - x0) / h), np.floor((x.max() - x0) / h) + 2)


@r_function("truehist", visibility="invisible")
def truehist(
    ctx: Context,
    data: Promise,
    nbins: RValue | None = None,
    h: float | None = None,
    x0: float | None = None,
    breaks: Double | None = None,
    prob: bool = True,
    xlim: RValue | None = None,
    ymax: float | None = None,
    col: RValue | None = None,
    xlab: RValue | None = None,
    bty: str = "n",
    *,
    dots: Dots,
) -> None:
    """A histogram whose area is one."""
    x = _finite(data.force())
    edges = breaks or _breaks(ctx, x, nbins or Character.of(["Scott"]), h, x0)
    options = {
        "col": col or "cyan",
        "xlab": xlab or deparse_line(data.expr),
        "main": "",
        "ylab": "",
    }
    options |= {"xlim": xlim} if xlim else {}
    limits = {} if ymax is None else {"ylim": [0, ymax]}
    ctx.call("hist", x, breaks=edges, freq=not prob, right=False, **options | limits | dots.named)
    ctx.call("box", bty=bty)


@r_function("ldahist", visibility="invisible", in_dots=("col", "xlab", "bty"))
def ldahist(
    ctx: Interpreter,
    data: Double,
    g: RValue,
    nbins: int = 25,
    h: float | None = None,
    x0: float | None = None,
    breaks: Double | None = None,
    xlim: RValue | None = None,
    ymax: float = 0,
    width: RValue | None = None,
    type: Literal["histogram", "density", "both"] = "histogram",
    sep: bool = True,
    *,
    dots: Dots,
) -> None:
    """A histogram for each group, one above the other on the same bins."""
    not_followed(ctx, *["type"] * (type != "histogram"), *["sep"] * (not sep), width=width)
    edges = np.sort(breaks.data) if breaks else _breaks(ctx, _finite(data), nbins, h, x0)
    if len(edges) < 2:
        raise RError("'breaks' do not cover the data")
    groups = as_list(ctx.call("split", data.bare(), g, drop=True)).items()
    top = max(
        (np.histogram(_finite(x), edges, density=True)[0].max() for _, x in groups),
        default=1,
    )
    before = ctx.call("par", mfrow=[len(groups), 1], mar=[4.1, 4.1, 1.1, 2.1])
    try:
        for name, x in groups:
            options = {"col": 5, "xlab": f"group {name}", "ymax": max(top, ymax), **dots.named}
            ctx.call("MASS::truehist", x, breaks=edges, xlim=xlim, **options)
    finally:
        ctx.call("par", before)


@r_function("plot.lda", visibility="invisible", in_dots=("xlab", "ylab"))
def plot_lda(
    ctx: Interpreter,
    x: LdaFit,
    panel: Unsupported = None,
    *,
    dots: Dots,
    cex: float = 0.7,
    dimen: int | None = None,
    abbrev: RValue | None = None,
    type: RValue | None = None,
) -> None:
    """The training rows on the discriminants, each shown by its group's name."""
    not_followed(ctx, abbrev=abbrev, type=type)
    scores = x.scores(x.sample.x, None)[:, : None if dimen is None else max(dimen, 1)]
    names, groups = [f"LD{k + 1}" for k in range(scores.shape[1])], x.sample.response
    labels, codes = ctx.call("as.character", groups), as_double(groups).data
    # Unlike predict's scores, the picture is centred on the plain mean of the groups' centres.
    scores = scores - np.mean([scores[codes == code].mean(axis=0) for code in np.unique(codes)], 0)

    def write_labels(ctx: Context, x: Double, y: Double, dots: Dots) -> None:
        ctx.call("text", x, y, labels, cex=cex, **dots.named)

    if len(names) == 1:
        ctx.call("MASS::ldahist", scores[:, 0], groups, **dots.named)
    elif len(names) == 2:
        ctx.call(
            "plot", *scores.T, **{"type": "n", "asp": 1, "xlab": "LD1", "ylab": "LD2", **dots.named}
        )
        ctx.call("text", *scores.T, labels, cex=cex, col=dots.named.get("col", 1))
    else:
        ctx.call(
            "pairs",
            from_array(scores, None, names),
            panel=made_function("panel", write_labels),
            **dots.named,
        )


@r_function("pairs.lda", visibility="invisible", in_dots=("cex", "type"))
def pairs_lda(
    ctx: Context,
    x: RValue,
    labels: Unsupported = None,
    panel: Unsupported = None,
    dimen: RValue | None = None,
    abbrev: RValue | None = None,
    *,
    dots: Dots,
) -> None:
    ctx.call("MASS::plot.lda", x, dimen=dimen, abbrev=abbrev, **dots.named)
