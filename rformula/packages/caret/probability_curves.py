"""``lift`` and ``calibration``: how well class probabilities rank, and how true they are."""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np

from rformula.formula.frame import model_frame
from rformula.models.predictors import has_labels
from rformula.printing.reports.caret.long_lines import call_text
from rformula.printing.text import lines_text
from rformula.runtime.arguments import Unsupported, unsupported_argument
from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.runtime.formula_methods import renamed_call
from rformula.runtime.interpreter import Interpreter
from rformula.statistics.class_probabilities import calibration_table, lift_table
from rformula.values import (
    NULL,
    Array,
    Call,
    Context,
    List,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
    to_value,
)
from rformula.values.boxing import classed
from rformula.values.factors import as_factor, codes_of, is_factor, levels_of, make_factor
from rformula.values.frames import make_frame
from rformula.values.indexing.extraction import field
from rformula.values.list_fields import Fields
from rformula.values.text.number_text import number_text


def _outcomes(
    ctx: Context, formula: Call, data: RValue | None, event: str | None
) -> tuple[str, Array, dict[str, Array]]:
    """The class of interest, where it occurs, and each model's probabilities of it."""
    frame = model_frame(ctx, formula, data, None, "na.pass")
    if frame.response is None or not is_factor(frame.response) or not frame.size:
        raise RError("the left-hand side of the formula must be a factor of classes")
    levels = levels_of(frame.response)
    if (event := event or levels[0]) not in levels:
        raise RError(f"'{event}' is not a class", hint=f"They are: {', '.join(levels)}.")
    has_gaps = any(column.is_na().any() for column in frame.table.data)
    if has_gaps or has_labels(frame.predictors.values()):
        raise UnsupportedError("rformula's curves take no missing values, and only numeric scores")
    chances = {name: as_double(column).data for name, column in frame.predictors.items()}
    return event, codes_of(frame.response) == levels.index(event), chances


def _stacked(
    ctx: Context, key: str, curves: Mapping[str, Mapping[str, Any]], is_labelled: bool = False
) -> RValue:
    if not curves:
        raise RError("the formula needs probabilities on its right-hand side")
    frames = []
    for code, curve in enumerate(curves.values()):
        columns = {name: to_value(column) for name, column in curve.items()}
        size = len(next(iter(columns.values())))
        codes = make_factor(np.full(size, code), curves)
        model = codes if is_labelled or len(curves) > 1 else as_character(codes)
        frames.append(make_frame({key: model, **columns}))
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
    if is_event.all() or not is_event.any():
        raise RError("input data must have the same two levels")
    if labels is not None:
        renamed = ctx.call("[", labels, names)
        if len(labels) != len(names) or not getattr(labels, "names", None):
            raise RError("labels should be a named vector or list with an element for each term")
        models = dict(zip(as_character(renamed).data, models.values(), strict=True))

    curves = {name: lift_table(chances, is_event, len(models)) for name, chances in models.items()}
    table = _stacked(ctx, "liftModelVar", curves, labels is not None)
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
    cuts: list[int] | None = None,
) -> List:
    """The share of events in each band of probability, with exact 95% limits."""
    event, is_event, models = _outcomes(ctx, x, data, class_)
    if not all(((chances >= 0) & (chances <= 1)).all() for chances in models.values()):
        raise UnsupportedError("rformula's calibration() takes only probabilities, from 0 to 1")
    if cuts and len(cuts) > 1:
        raise unsupported_argument("calibration", "cuts", "the cuts themselves")
    if (bands := cuts[0] if cuts else 11) < 1:
        raise RError("'cuts' must be at least 1")
    curves = {name: calibration_table(chances, is_event, bands) for name, chances in models.items()}
    table = _stacked(ctx, "calibModelVar", curves)
    fields = {"data": table, "cuts": float(bands), "class": event, "probNames": [*models]}
    return classed({**fields, "call": _formula_call(site)}, ["calibration"])


@r_function("print.lift", "print.calibration", visibility="invisible")
def print_curves(ctx: Context, x: List) -> RValue:
    fields = Fields(x)
    models = ", ".join(levels_of(as_factor(fields["data"].element(0))))
    if x.inherits("lift"):
        closing = [f"Event: {fields.one('class')} ({number_text(round(fields.one('pct'), 1))}%)"]
    else:
        closing = [f"Event:  {fields.one('class')} ", f"Cuts: {number_text(fields.one('cuts'))} "]
    ctx.write(call_text(ctx, fields["call"]) + lines_text([f"Models: {models} ", *closing]))
    return x


@r_function("plot.lift", "plot.calibration", visibility="invisible")
def plot_curves(ctx: Interpreter, x: List, y: RValue = NULL, *, dots: Dots) -> None:
    del y  # R reads none either
    _draw(ctx, x, dots)


@r_function("xyplot.calibration", visibility="invisible")
def lattice_calibration(ctx: Interpreter, x: List, data: RValue = NULL, *, dots: Dots) -> None:
    del data  # the object holds its own
    _draw(ctx, x, dots)


@r_function("xyplot.lift", visibility="invisible")
def lattice_lift(
    ctx: Interpreter,
    x: List,
    data: RValue = NULL,
    plot: Literal["gain"] = "gain",
    values: Unsupported = None,
    *,
    dots: Dots,
) -> None:
    del plot  # the only one here
    del data  # the object holds its own
    _draw(ctx, x, dots)


def _draw(ctx: Interpreter, x: List, dots: Dots) -> None:
    from rformula.packages.caret.plots import drawing

    table, is_lift = Fields(Fields(x)["data"]), x.inherits("lift")
    columns = ("CumTestedPct", "CumEventPct") if is_lift else ("midpoint", "Percent")
    titles = (
        ("% Samples Tested", "% Samples Found")
        if is_lift
        else ("Bin Midpoint", "Observed Event Percentage")
    )
    frame = {"type": "l", "col": "grey", "xlab": titles[0], "ylab": titles[1]}
    ctx.call("plot", [0, 100], [0, 100], **(frame | drawing(ctx, dots).named))
    models = as_factor(table["liftModelVar" if is_lift else "calibModelVar"])
    colours = [*range(2, len(levels_of(models)) + 2)]
    for code, colour in enumerate(colours):
        points = (table[name].data[codes_of(models) == code] for name in columns)
        ctx.call("lines", *points, col=colour, type="l" if is_lift else "o")
    ctx.call("legend", "bottomright", legend=levels_of(models), col=colours, lty=1)
