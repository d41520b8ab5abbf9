"""``loess``."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

import numpy as np

from rformula.formula.frame import ModelFrame, model_frame
from rformula.formula.language import as_formula
from rformula.formula.terms_object import terms_object
from rformula.packages.stats.data_matrix import data_matrix
from rformula.packages.stats.linear.fields import labelled, padded
from rformula.packages.stats.smoothing.points import coordinates
from rformula.printing.reports.loess import loess_lines, settings_lines
from rformula.printing.text import lines_text
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Unread,
    r_function,
    site_call,
    unsupported_argument,
)
from rformula.statistics.loess.surface import LoessSettings, LoessSurface, fit_loess
from rformula.values import (
    NULL,
    Array,
    Call,
    Character,
    Context,
    Double,
    List,
    Logical,
    Number,
    Promise,
    Record,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
    from_array,
    to_value,
    unwrap,
)
from rformula.values.frames import has_automatic_row_names, is_frame, row_count
from rformula.values.indexing.extraction import field
from rformula.values.records import Field
from rformula.values.series import refuse_factor


class _Loess(NamedTuple):
    frame: ModelFrame
    surface: LoessSurface
    call: Call


@r_function("loess.control")
def loess_control(
    surface: Literal["interpolate", "direct"] = "interpolate",
    statistics: Literal["approximate"] = "approximate",
    trace_hat: Literal["exact"] = "exact",
    cell: float = 0.2,
    iterations: int = 4,
    iterTrace: bool = False,
) -> dict[str, Any]:
    """Whether loess fits at every point or interpolates, and how many robust passes it makes."""
    if iterTrace:
        raise unsupported_argument("loess.control", "iterTrace", iterTrace)
    if iterations < 1 or not 0 < cell < np.inf:
        raise RError("'iterations' and 'cell' must be positive")
    return {
        "surface": surface,
        "statistics": statistics,
        "trace.hat": trace_hat,
        "cell": cell,
        "iterations": iterations,
        "iterTrace": iterTrace,
    }


def _predictors(frame: ModelFrame) -> Array:
    columns = frame.predictors.values()
    if any(column.inherits("factor") or not isinstance(column, Number) for column in columns):
        raise RError("predictors must all be numeric")
    return np.column_stack(
        [np.empty((frame.size, 0)), *(as_double(column).shaped() for column in columns)]
    )


def _marked(choice: RValue | None, names: list[str], count: int) -> Array:
    """Predictors chosen by name, by number or by a flag each."""
    if isinstance(choice, Character):
        return np.resize(np.isin(names, choice.to_list()), count)
    if isinstance(choice, Logical):
        return np.resize(choice.is_true(), count)
    return np.isin(np.arange(1, count + 1), as_double(choice or NULL).data)


@r_function("loess")
def loess(
    ctx: Context,
    site: CallSite,
    formula: RValue,
    data: RValue | None = None,
    weights: Promise | None = None,
    subset: Promise | None = None,
    na_action: RValue | None = None,
    model: bool = False,
    span: float | None = None,
    enp_target: float | None = None,
    degree: int = 2,
    parametric: RValue | None = None,
    drop_square: RValue | None = None,
    normalize: bool = True,
    family: Literal["gaussian", "symmetric"] = "gaussian",
    method: Literal["loess"] = "loess",
    control: List | None = None,
    *,
    dots: Dots,
) -> Record:
    """A smooth surface from local polynomials in one to four numeric predictors."""
    del method  # its one choice
    if control is not None:
        dots.pass_over(ctx)
    options = ctx.call("loess.control", **dict(control.items()) if control else dots.named)
    dots.refuse("loess", list(dots.named))
    rows = {name: arg.expr for name, arg in (("subset", subset), ("weights", weights)) if arg}
    frame = model_frame(ctx, as_formula(formula, site.env), data, rows, na_action)
    x, names = _predictors(frame), list(frame.predictors)
    if frame.response is None or not frame.size or len(frame.response) != frame.size:
        raise RError("invalid 'y'")
    if not 1 <= x.shape[1] <= 4:
        raise RError("only 1-4 predictors are allowed")
    if degree not in (0, 1, 2):
        raise RError("'degree' must be 0, 1 or 2")
    flags = [_marked(choice, names, x.shape[1]) for choice in (parametric, drop_square)]
    if flags[0].all():
        raise RError("specified parametric for all predictors")
    cell, iterations = (as_double(field(options, name)).data[0] for name in ("cell", "iterations"))
    is_direct = as_character(field(options, "surface")).data[0] == "direct"
    settings = LoessSettings(
        0.75 if span is None else span,
        degree,
        flags[0],
        flags[1],
        normalize,
        is_direct,
        cell,
        1 if family == "gaussian" else int(iterations),
    )
    if enp_target is not None and span is not None:
        ctx.warn("both 'span' and 'enp.target' specified: 'span' will be used")
    elif enp_target is not None:
        settings = replace(settings, span=1.2 * len(settings.products) / enp_target)
    prior = np.ones(frame.size) if frame.weights is None else frame.weights
    surface = fit_loess(x, as_double(frame.response).data, prior, settings)
    record = _record(_Loess(frame, surface, site_call(site)), family)
    return record.with_field("model", frame.table) if model else record


def _record(fit: _Loess, family: str) -> Record:
    frame, surface, settings = fit.frame, fit.surface, fit.surface.plain.settings
    names = list(frame.predictors)
    pars = {
        "span": settings.span,
        "degree": settings.degree,
        "normalize": settings.normalize,
        "parametric": settings.parametric,
        "drop.square": settings.drop_square,
        "surface": "direct" if settings.direct else "interpolate",
        "cell": settings.cell,
        "family": family,
        "trace.hat": "exact",
        "iterations": settings.iterations,
    }
    parts: dict[str, Field] = {
        "n": lambda: frame.size,
        "fitted": Double(surface.fitted),
        "residuals": lambda: labelled(surface.y - surface.fitted, frame.row_labels),
        "enp": lambda: surface.equivalent_parameters,
        "s": lambda: surface.scale,
        "one.delta": lambda: surface.one_delta,
        "two.delta": lambda: surface.two_delta,
        "trace.hat": lambda: surface.trace,
        "divisor": Double(surface.divisor),
        "robust": Double(surface.robustness),
        "pars": lambda: pars,
        "call": fit.call,
        "terms": lambda: terms_object(frame.terms),
        "xnames": Character.of(names, names),
        "x": lambda: from_array(
            _predictors(frame),
            frame.row_labels.data,
            names if len(names) == len(surface.divisor) else None,
        ),
        "y": lambda: labelled(surface.y, frame.row_labels),
        "weights": Double(surface.plain.weights),
    }
    return Record(fit, parts | ({"na.action": frame.omitted} if frame.omitted else {}), ["loess"])


@r_function("predict.loess")
def predict_loess(
    ctx: Context,
    object: _Loess,
    newdata: RValue | None = None,
    se: bool = False,
    na_action: RValue | None = None,
    *,
    _: Unread,
) -> Any:
    frame, surface = object.frame, object.surface
    if newdata is None and not se:
        return padded(frame.omitted, Double(surface.fitted))
    labels: Character | None
    if newdata is None or is_frame(newdata):
        new = (
            frame
            if newdata is None
            else frame.schema.new_frame(ctx, newdata, na_action or "na.pass", check_types=False)
        )
        x, labels = _predictors(new), new.row_labels
        if newdata and row_count(newdata) == len(x) == 2 and has_automatic_row_names(newdata):
            labels = None  # R takes the two numbers that stand for such names for the names
    else:
        given = data_matrix(
            ctx, ctx.call("unlist", newdata) if isinstance(newdata, List) else newdata
        )
        x, labels = given.values, None if given.rows is None else Character.of(given.rows)
    if x.shape[1] != len(surface.divisor):
        raise RError("'newdata' does not have the model's predictors")

    def shaped(values: Array) -> RValue:
        grid = newdata and newdata.attr("out.attrs")  # from expand.grid
        if grid is None or len(x) != as_double(field(grid, "dim")).data.prod():
            return labelled(values, labels)
        return ctx.call("array", values, field(grid, "dim"), field(grid, "dimnames"))

    if not se:
        return shaped(surface.predict(x))
    df = surface.one_delta**2 / surface.two_delta
    return {
        "fit": shaped(surface.predict(x)),
        "se.fit": shaped(surface.predict(x, errors=True)),
        "residual.scale": surface.scale,
        "df": df,
    }


@r_function("anova.loess")
def anova_loess(object: RValue, dots: Dots) -> None:
    raise UnsupportedError("rformula's anova() cannot compare loess fits")


@r_function("summary.loess")
def summary_loess(object: RValue) -> RValue:
    return object.with_attr("class", to_value("summary.loess"))


@r_function("print.loess", "print.summary.loess", visibility="invisible")
def print_loess(ctx: Context, x: RValue, digits: int | None = None) -> RValue:
    fit, family = unwrap(x, _Loess), as_character(field(field(x, "pars"), "family")).data[0]
    lines = loess_lines(fit.surface, fit.call, family, digits or max(3, ctx.option("digits") - 3))
    ctx.write(lines_text(lines + settings_lines(fit.surface, family) * x.inherits("summary.loess")))
    return x


@r_function("loess.smooth")
def loess_smooth(
    ctx: Context,
    x: RValue,
    y: RValue,
    span: float = 2 / 3,
    degree: int = 1,
    family: Literal["symmetric", "gaussian"] = "symmetric",
    evaluation: int = 50,
) -> dict[str, Array]:
    """A loess curve at evenly spaced points."""
    refuse_factor(x, y)
    points = np.array(coordinates(ctx, x, y))
    across, up = points[:, ~np.isnan(points).any(axis=0)]
    if degree not in (0, 1, 2) or evaluation < 1:
        raise RError("'degree' must be 0, 1 or 2, and 'evaluation' positive")
    plain, passes = np.zeros(1, bool), 1 if family == "gaussian" else 4
    settings = LoessSettings(span, degree, plain, plain, iterations=passes)
    surface = fit_loess(across[:, None], up, np.ones(len(up)), settings)
    at = np.linspace(across.min(), across.max(), evaluation)
    return {"x": at, "y": surface.predict(at[:, None])}
