"""Leverages, standardised residuals and deletion diagnostics, for lm and glm fits."""

from typing import Literal

import numpy as np

from rformula.models.glm.fit import GlmFit
from rformula.models.linear.fit import LinearFit
from rformula.models.linear.influence import Influence, finite_or_nan, notable
from rformula.models.linear.least_squares import TOLERANCE
from rformula.models.lm.fit import LmFit
from rformula.packages.stats.linear.fields import labelled, padded, solved_row_labels
from rformula.runtime.binding import (
    CallSite,
    LazyDots,
    Unread,
    Unsupported,
    no_method,
    r_function,
)
from rformula.syntax.deparser import deparse
from rformula.values import (
    NA_REAL,
    NULL,
    Array,
    Character,
    Context,
    Double,
    List,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    as_integer,
    as_logical,
    unwrap,
)
from rformula.values.attributes import dimnames_of
from rformula.values.frames import is_frame, make_frame
from rformula.values.indexing.extraction import field
from rformula.values.matrices.householder import householder

_OWN = List.of([])
"""The default of ``infl``."""


class Diagnosis:
    """A model's influence, and its results as R values."""

    def __init__(self, model: RValue, function: str, given: List = _OWN) -> None:
        """``given`` is R's ``infl``, which only saves it the work of ``lm.influence``."""
        self.fit = unwrap(model, LinearFit)
        if isinstance(self.fit, LmFit):
            self.fit.require_one_response(function)
        self.influence = Influence(self.fit)
        if given is not _OWN and not self._agrees_with(given):
            raise UnsupportedError(f"rformula's {function}() takes as 'infl' only the model's own")

    def _agrees_with(self, given: List) -> bool:
        pairs = [
            (as_double(field(given, name)).data, own.data)
            for name, own in (("hat", self.hat), ("sigma", self.sigma))
        ]
        return all(len(a) == len(b) and np.allclose(a, b, equal_nan=True) for a, b in pairs)

    @property
    def hat(self) -> Vector:
        return self.named(self.influence.leverages, 0)

    @property
    def sigma(self) -> Vector:
        whole = np.sqrt(self.fit.deviance / np.float64(self.fit.df_residual))
        return self.named(self.influence.sigmas, whole)

    def named(
        self, values: Array, gap: Array | float = NA_REAL, columns: list[str] | None = None
    ) -> Vector:
        """``gap`` stands in the rows that ``na.exclude`` dropped."""
        names = Character.of(columns or self.fit.kept_names)
        omitted, rows = self.fit.frame.omitted, solved_row_labels(self.fit)
        if omitted is not None and len(rows) < self.fit.frame.size:
            omitted = self._among_used_rows(omitted)
        result = as_double(padded(omitted, labelled(values, rows, names)))
        if omitted is not None and len(result) > values.size:
            result.shaped()[as_integer(omitted).data - 1] = gap  # `padded` made this array
        return result

    def _among_used_rows(self, omitted: RValue) -> RValue:
        places = as_integer(omitted)
        used_before = np.append(0, np.cumsum(np.asarray(self.fit.solve_weights) != 0))
        order = np.arange(len(places), dtype=np.int32)
        moved = used_before[places.data - 1 - order] + order + 1
        return places.like(moved.astype(np.int32), places.attributes)

    @property
    def pearson(self) -> Array:
        if not isinstance(self.fit, GlmFit):
            return self.influence.raw_residuals
        return self.influence.used(self.fit.residuals_of("pearson"))

    @property
    def studentised(self) -> Array:
        if not isinstance(self.fit, GlmFit):
            return self.influence.studentised
        residuals = self.influence.likelihood_residuals(self.pearson)
        is_known = self.fit.family.name in ("binomial", "poisson")
        return residuals if is_known else residuals / self.influence.sigmas


@r_function(
    "hatvalues", "rstandard", "rstudent", "cooks.distance", "dfbeta", "dfbetas", "influence",
    generic=True,
)  # fmt: skip
def diagnostic(site: CallSite, model: RValue, dots: LazyDots) -> RValue:
    """A measure of each observation's influence on a fit."""
    raise no_method(site.name.removesuffix(".default"), model)


@r_function("hatvalues.lm")
def hatvalues(model: RValue, infl: List = _OWN, *, _: Unread) -> Vector:
    return Diagnosis(model, "hatvalues", infl).hat


@r_function("rstandard.lm")
def rstandard(
    model: RValue,
    infl: List = _OWN,
    sd: float | None = None,
    type: Literal["sd.1", "predictive"] = "sd.1",
    *,
    _: Unread,
) -> Vector:
    found = Diagnosis(model, "rstandard", infl)
    influence = found.influence
    if type == "predictive":
        return found.named(finite_or_nan(influence.residuals / (1 - influence.leverages)))
    spread = np.sqrt(found.fit.dispersion) if sd is None else sd
    return found.named(influence.standardised(influence.residuals, spread))


@r_function("rstandard.glm")
def rstandard_glm(
    model: RValue,
    infl: List = _OWN,
    type: Literal["deviance", "pearson"] = "deviance",
    *,
    _: Unread,
) -> Vector:
    found = Diagnosis(model, "rstandard", infl)
    residuals = found.pearson if type == "pearson" else found.influence.residuals
    return found.named(found.influence.standardised(residuals, np.sqrt(found.fit.dispersion)))


@r_function("rstudent.lm")
def rstudent(model: RValue, infl: List = _OWN, res: Unsupported = None, *, _: Unread) -> Vector:
    found = Diagnosis(model, "rstudent", infl)
    return found.named(found.studentised)


@r_function("cooks.distance.lm")
def cooks_distance(
    model: RValue,
    infl: List = _OWN,
    res: Unsupported = None,
    sd: float | None = None,
    hat: Unsupported = None,
    *,
    _: Unread,
) -> Vector:
    return cooks_distance_glm(model, infl, None, None if sd is None else sd**2, _=_)


@r_function("cooks.distance.glm")
def cooks_distance_glm(
    model: RValue,
    infl: List = _OWN,
    res: Unsupported = None,
    dispersion: float | None = None,
    hat: Unsupported = None,
    *,
    _: Unread,
) -> Vector:
    found = Diagnosis(model, "cooks.distance", infl)
    scale = 1 if dispersion is None else np.divide(found.fit.dispersion, dispersion)
    return found.named(found.influence.cooks_distances(found.pearson) * scale)


@r_function("dfbeta.lm")
def dfbeta(model: RValue, infl: List = _OWN, *, _: Unread) -> Vector:
    found = Diagnosis(model, "dfbeta", infl)
    return found.named(found.influence.coefficient_changes, 0)


@r_function("dfbetas.lm")
def dfbetas(model: RValue, infl: List = _OWN, *, _: Unread) -> Vector:
    found = Diagnosis(model, "dfbetas", infl)
    return found.named(found.influence.scaled_changes, 0)


@r_function("dffits")
def dffits(model: RValue, infl: List = _OWN, res: Unsupported = None) -> Vector:
    """The change in each fitted value without its row, in standard errors."""
    found = Diagnosis(model, "dffits", infl)
    return found.named(found.influence.fitted_changes)


@r_function("covratio")
def covratio(model: RValue, infl: List = _OWN, res: Unsupported = None) -> Vector:
    """The determinant of the coefficients' covariance without each row, over that with it."""
    found = Diagnosis(model, "covratio", infl)
    return found.named(found.influence.covariance_ratios)


@r_function("lm.influence", "influence.lm")
def lm_influence(site: CallSite, model: RValue, do_coef: bool = True) -> List:
    """Leverages, and the coefficients and sigma without each row."""
    found = Diagnosis(model, site.name)
    fit, influence = found.fit, found.influence
    parts: dict[str | None, RValue] = {"hat": found.hat}
    if do_coef:
        parts["coefficients"] = found.named(influence.coefficient_changes, 0)
    else:
        parts[None] = NULL  # R leaves an empty place, named NA
    parts["sigma"] = found.sigma
    if isinstance(fit, GlmFit) and site.name != "lm.influence":
        parts["dev.res"], parts["pear.res"] = map(found.named, (influence.residuals, found.pearson))
    else:
        parts["wt.res"] = found.named(influence.residuals)
    return List.of(parts.values(), parts)


@r_function("hat")
def hat(ctx: Context, x: RValue, intercept: bool = True) -> Double:
    """The leverages of a design matrix, or of its QR decomposition."""
    if x.inherits("qr"):
        x, intercept = ctx.call("qr.X", x), False
    columns = np.atleast_2d(as_double(ctx.call("as.matrix", x) if is_frame(x) else x).shaped().T).T
    design = np.column_stack([np.ones(len(columns)), columns]) if intercept else columns
    if not np.isfinite(design).all():
        raise RError("NA/NaN/Inf in foreign function call (arg 1)")
    factors = householder(design, TOLERANCE)
    return Double(np.square(factors.rotate(np.eye(len(design), factors.rank), back=True)).sum(1))


@r_function("influence.measures")
def influence_measures(ctx: Context, model: RValue, infl: List = _OWN) -> List:
    """The usual deletion diagnostics in one table, with the notable ones marked."""
    found = Diagnosis(model, "influence.measures", infl)
    influence, fit = found.influence, found.fit
    if fit.df_residual <= 0:
        raise RError("too few cases i with h_ii > 0), n < k")
    names = ["1_" if name == "(Intercept)" else name for name in fit.kept_names]
    short = as_character(ctx.call("abbreviate", names)).to_list()
    columns = [*(f"dfb.{name}" for name in short), "dffit", "cov.r", "cook.d", "hat"]
    spread = np.sqrt(fit.deviance / fit.df_residual)
    ratios = (influence.sigmas / spread) ** (2 * fit.rank) / (1 - influence.leverages)
    measures = [influence.fitted_changes, ratios, influence.cooks_distances(found.pearson)]
    values = np.column_stack([influence.scaled_changes, *measures, influence.leverages])
    gaps = np.array([0] * fit.rank + [NA_REAL, 1, NA_REAL, 0])
    table = found.named(finite_or_nan(values), gaps, columns)
    flags = notable(table.shaped()).ravel(order="F")
    marks = Logical.from_mask(flags, table.is_na(), table.attributes)
    return List.named({"infmat": table, "is.inf": marks, "call": fit.call}, ["infl"])


def _write_title(ctx: Context, title: str, x: RValue) -> None:
    ctx.write(f"{title}\n\t {' '.join(deparse(field(x, 'call')))} :\n")


@r_function("print.infl", visibility="invisible")
def print_infl(ctx: Context, x: RValue, digits: int | None = None) -> RValue:
    table = as_double(field(x, "infmat"))
    rows, names = dimnames_of(table)
    columns = zip(as_character(names or NULL).data, map(Double, table.shaped().T), strict=True)
    starred = (as_logical(field(x, "is.inf")).shaped() == 1).any(axis=1)
    frame = make_frame([*columns, ("inf", Character.of(np.where(starred, "*", " ")))], rows)
    _write_title(ctx, "Influence measures of", x)
    ctx.write("\n")
    ctx.call("print", frame, digits=digits or max(3, ctx.option("digits") - 4))
    return x


@r_function("summary.infl", visibility="keep")
def summary_infl(ctx: Context, object: RValue, digits: int | None = None, *, _: Unread) -> RValue:
    if not object.inherits("infl"):
        raise RError("'object' must be the result of influence.measures()")
    table, flags = as_double(field(object, "infmat")), as_logical(field(object, "is.inf")).shaped()
    rows, columns = dimnames_of(table)
    starred = (flags == 1).any(axis=1)
    _write_title(ctx, "Potentially influential observations of", object)
    if not starred.any():
        ctx.write("NONE\n")
        return ctx.call("numeric")
    shown = labelled(table.shaped()[starred], rows and Character(rows.data[starred]), columns)
    rounded = ctx.call("round", shown, digits or max(2, ctx.option("digits") - 5))
    marks = np.where(flags[starred] == 1, "_*", "").astype("O").ravel(order="F")
    cells = Character(as_character(ctx.call("format", rounded)).data + marks, shown.attributes)
    ctx.write("\n")
    ctx.call("print", cells, quote=False)
    return ctx.call("invisible", shown)
