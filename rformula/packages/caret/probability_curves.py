"""``lift`` and ``calibration``: how well class probabilities rank, and how true they are."""

from collections.abc import Callable

import numpy as np

from rformula.formula.frame import model_frame
from rformula.printing.reports.lm import call_lines
from rformula.printing.text import lines_text
from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.runtime.formula_methods import renamed_call
from rformula.statistics.distributions.continuous import BETA
from rformula.values import (
    NA_REAL,
    Array,
    Call,
    Context,
    List,
    RError,
    RValue,
    as_character,
    as_double,
    to_value,
)
from rformula.values.boxing import classed
from rformula.values.factors import codes_of, is_factor, levels_of, make_factor
from rformula.values.frames import make_frame
from rformula.values.indexing.extraction import field
from rformula.values.list_fields import Fields
from rformula.values.text.number_text import number_text


def _outcomes(
    ctx: Context, formula: Call, data: RValue | None, event: str | None
) -> tuple[str, Array, dict[str, Array]]:
    """The class of interest, where it occurs, and each model's probabilities of it."""
    frame = model_frame(ctx, formula, data)
    if frame.response is None or not is_factor(frame.response) or not frame.size:
        raise RError("the left-hand side of the formula must be a factor of classes")
    levels = levels_of(frame.response)
    if (event := event or levels[0]) not in levels:
        raise RError(f"'{event}' is not a class", hint=f"They are: {', '.join(levels)}.")
    chances = {name: as_double(column).data for name, column in frame.predictors.items()}
    return event, codes_of(frame.response) == levels.index(event), chances


def _stacked(
    ctx: Context, key: str, models: dict[str, Array], curve: Callable[[Array], dict[str, object]]
) -> RValue:
    frames = []
    for code, chances in enumerate(models.values()):
        columns = {name: to_value(column) for name, column in curve(chances).items()}
        size = len(next(iter(columns.values())))
        frames.append(make_frame({key: make_factor(np.full(size, code), models), **columns}))
    return ctx.call("rbind", *frames)


def _formula_call(site: CallSite) -> Call:
    return renamed_call(site, f"{site.name}.formula")


@r_function("lift")
def lift(
    ctx: Context,
    site: CallSite,
    x: Call,
    data: RValue | None = None,
    class_: str | None = None,
    *,
    labels: RValue | None = None,
) -> List:
    """For each cut-off, the share of the events among the rows at or above it."""
    event, is_event, models = _outcomes(ctx, x, data, class_)
    names, share = [*models], 100 * is_event.mean()
    if labels is not None:
        renamed = ctx.call("[", labels, names)
        if len(labels) != len(names) or not getattr(labels, "names", None):
            raise RError("labels should be a named vector or list with an element for each term")
        models = dict(zip(as_character(renamed).data, models.values(), strict=True))

    def curve(chances: Array) -> dict[str, object]:
        cuts = np.unique(np.append(chances, [0, 1]))[::-1]
        events, rows = (
            len(p) - np.searchsorted(np.sort(p), cuts) for p in (chances[is_event], chances)
        )
        found, precision = events / is_event.sum(), 100 * events / np.maximum(rows, 1)
        # caret counts each row once for every model.
        return {
            "cuts": cuts, "events": len(models) * events, "n": len(models) * rows, "Sn": found,
            "Sp": 1 - (rows - events) / (~is_event).sum(), "EventPct": precision,
            "CumEventPct": 100 * found, "lift": 100 * events / rows / share,
            "CumTestedPct": 100 * rows / len(chances),
        }  # fmt: skip

    table = _stacked(ctx, "liftModelVar", models, curve)
    if labels is not None:
        originals = ctx.call("[", names, field(table, "liftModelVar"))
        table = ctx.call("cbind", table, originalName=originals)
    fields = {"data": table, "class": event, "probNames": names, "pct": share}
    return classed({**fields, "call": _formula_call(site)}, ["lift"])


@r_function("calibration")
def calibration(
    ctx: Context,
    site: CallSite,
    x: Call,
    data: RValue | None = None,
    class_: str | None = None,
    cuts: int = 11,
) -> List:
    """The share of events in each band of probability, with exact 95% limits."""
    event, is_event, models = _outcomes(ctx, x, data, class_)
    breaks = np.arange(cuts + 1) / cuts

    def curve(chances: Array) -> dict[str, object]:
        bands = ctx.call("cut", chances, breaks, **{"include.lowest": True})
        assert is_factor(bands)
        codes = codes_of(bands) + 1
        events, rows = (np.bincount(c, minlength=cuts + 1)[1:] for c in (codes[is_event], codes))
        lower = np.where(events, BETA.quantile(0.025, events, rows - events + 1), 0)
        upper = np.where(events < rows, BETA.quantile(0.975, events + 1, rows - events), 1)
        return {
            "bin": make_factor(np.arange(cuts), levels_of(bands)),
            "Percent": np.where(rows, 100 * events / rows, 0),
            "Lower": np.where(rows, 100 * lower, NA_REAL),
            "Upper": np.where(rows, 100 * upper, NA_REAL),
            "Count": events, "midpoint": 50 * (breaks[1:] + breaks[:-1]),
        }  # fmt: skip

    table = _stacked(ctx, "calibModelVar", models, curve)
    fields = {"data": table, "cuts": float(cuts), "class": event, "probNames": [*models]}
    return classed({**fields, "call": _formula_call(site)}, ["calibration"])


@r_function("print.lift", "print.calibration", visibility="invisible")
def print_curves(ctx: Context, x: List) -> RValue:
    fields = Fields(x)
    models = ", ".join(levels_of(fields["data"].element(0)))
    if x.inherits("lift"):
        closing = [f"Event: {fields.one('class')} ({number_text(round(fields.one('pct'), 1))}%)"]
    else:
        closing = [f"Event:  {fields.one('class')} ", f"Cuts: {number_text(fields.one('cuts'))} "]
    ctx.write(lines_text([*call_lines(fields["call"]), f"Models: {models} ", *closing]))
    return x


@r_function("plot.lift", "plot.calibration", visibility="invisible")
def plot_curves(ctx: Context, x: List, dots: Dots) -> None:
    table, is_lift = Fields(Fields(x)["data"]), x.inherits("lift")
    columns = ("CumTestedPct", "CumEventPct") if is_lift else ("midpoint", "Percent")
    titles = (
        ("% Samples Tested", "% Samples Found")
        if is_lift
        else ("Bin Midpoint", "Observed Event Percentage")
    )
    frame = {"type": "l", "col": "grey", "xlab": titles[0], "ylab": titles[1]}
    ctx.call("plot", [0, 100], [0, 100], **(frame | dots.named))
    models = table["liftModelVar" if is_lift else "calibModelVar"]
    colours = [*range(2, len(levels_of(models)) + 2)]
    for code, colour in enumerate(colours):
        points = (table[name].data[codes_of(models) == code] for name in columns)
        ctx.call("lines", *points, col=colour, type="l" if is_lift else "o")
    ctx.call("legend", "bottomright", legend=levels_of(models), col=colours, lty=1)
