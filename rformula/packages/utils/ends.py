"""The first or last part of a vector, matrix or frame."""

import numpy as np

from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.values import (
    MISSING,
    NULL,
    Array,
    Character,
    Closure,
    Context,
    Double,
    List,
    RError,
    RValue,
    as_integer,
)
from rformula.values.attributes import dimnames_of
from rformula.values.dispatching import dim_of, elements_at, length_of, one_based
from rformula.values.frames import row_count
from rformula.values.matrices.arrays import shape_attributes, titles_of
from rformula.values.series import as_stretch_of


def _end_positions(extent: int, count: float, from_end: bool) -> Array:
    kept = min(count, extent) if count >= 0 else max(extent + count, 0)
    return (
        np.arange(extent - np.ceil(kept), extent, dtype=int) if from_end else np.arange(int(kept))
    )


@r_function("head", "tail", generic=True)
@r_function("head.matrix", "tail.matrix")
def end(
    ctx: Context,
    site: CallSite,
    x: RValue,
    n: Double | None = None,
    keepnums: bool = True,
    *,
    dots: Dots,
) -> RValue:
    """The first or last n elements or rows; with a negative n, all but that many."""
    from_end = site.name.startswith("tail")
    counts = [6.0] if n is None else n.data.tolist()
    if isinstance(x, Closure):
        lines = ctx.call("as.matrix", ctx.call("deparse", x))
        labels = List.of([Character.of(map(str, range(1, len(lines) + 1))), Character.of([""])])
        return ctx.call(
            "noquote", end(ctx, site, lines.with_attr("dimnames", labels), n, dots=dots)
        )
    dim = dim_of(ctx, x) or (length_of(ctx, x),)
    if all(np.isnan(counts)):
        raise RError("invalid 'n' - must contain at least one non-missing element, got none.")
    if len(counts) > len(dim):
        raise RError(
            f"invalid 'n' - must have length one when dim(x) is NULL, got {len(counts)}"
            if len(dim) == 1
            else "invalid 'n' - length(n) must be <= length(dim(x)), "
            f"got {len(counts)} > {len(dim)}"
        )
    chosen = {
        axis: _end_positions(dim[axis], count, from_end)
        for axis, count in enumerate(counts)
        if count == count
    }
    if len(dim) == 1 and x.attr("dim") is None:
        part: RValue = elements_at(ctx, x, chosen[0])
    else:
        indices = [one_based(chosen[k]) if k in chosen else MISSING for k in range(len(dim))]
        part = ctx.call("[", x, *indices, drop=False)
    if x.inherits("ts"):
        return as_stretch_of(x, part, dim[0] - row_count(part) if from_end else 0)
    is_numbered = from_end and keepnums and len(dim) > 1 and x.attr("dim") is not None
    return _numbered(part, chosen, dim) if is_numbered else part


def _numbered(part: RValue, chosen: dict[int, Array], dim: tuple[int, ...]) -> RValue:
    """Label unlabelled rows and columns with their places in the whole."""
    labels = dimnames_of(part)
    for axis, positions in chosen.items():
        if labels[axis] is None and len(positions):
            texts = [("[{},]", "[,{}]", "{}")[min(axis, 2)].format(p + 1) for p in positions]
            labels[axis] = Character.of([text.rjust(len(texts[-1])) for text in texts])
    return part.with_attributes(
        (part.attributes or {})
        | shape_attributes(
            as_integer(part.attr("dim") or NULL).data.tolist(), labels, titles_of(part)
        )
    )
