"""The sandwich package: covariances that allow for unequal variances, clusters and time."""

from typing import Literal

import numpy as np

from rformula.formula.frame import model_frame
from rformula.models.linear.fit import LinearFit
from rformula.models.linear.robust_covariance import Correction, Scores
from rformula.packages.stats.linear.step import data_of
from rformula.runtime.binding import Interpreter, Unsupported, r_function, unsupported_argument
from rformula.values import (
    Array,
    Call,
    Context,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_integer,
    from_array,
    unwrap,
)
from rformula.values.frames import take_column_rows
from rformula.values.groups.grouping import group_rows


def _by_coefficients(fit: LinearFit, values: Array) -> Vector:
    return from_array(values, fit.kept_names, fit.kept_names)


def _result(scores: Scores, meat: Array, sandwich: bool) -> Vector:
    return _by_coefficients(scores.fit, scores.covariance(meat) if sandwich else meat)


@r_function("estfun")
def estimating_functions(x: LinearFit) -> Vector:
    """Each row's contribution to the score of each coefficient."""
    return from_array(Scores(x).values, x.frame.row_labels.data, x.kept_names)


@r_function("bread")
def bread(x: LinearFit) -> Vector:
    return _by_coefficients(x, Scores(x).bread)


@r_function("sandwich", rename={"bread_": "bread.", "meat_": "meat."})
def sandwich(
    x: LinearFit, bread_: Unsupported = None, meat_: Unsupported = None, *, adjust: bool = False
) -> Vector:
    scores = Scores(x)
    return _result(scores, scores.heteroscedastic_meat("HC1" if adjust else "HC0"), True)


@r_function("meat")
def meat(x: LinearFit, adjust: bool = False) -> Vector:
    return _by_coefficients(x, Scores(x).heteroscedastic_meat("HC1" if adjust else "HC0"))


@r_function("vcovHC")
def vcov_hc(
    ctx: Context,
    x: LinearFit,
    type: Correction = "HC3",
    omega: Unsupported = None,
    sandwich: bool = True,
) -> Vector:
    """The covariance of the coefficients when the errors' variances differ."""
    scores = Scores(x)
    if x.observations < x.frame.size and type not in ("const", "HC", "HC0", "HC1"):
        raise UnsupportedError(f"rformula's vcovHC() has no {type} for a fit with weights of zero")
    if type != "const" and (rows := scores.decisive_rows):
        trouble = (
            "become (close to) singular if hat values are (close to) 1"
            if type in ("HC", "HC0", "HC1")
            else "are numerically unstable for hat values close to 1 (and undefined if exactly 1)"
        )
        listed = ", ".join(rows[:10] + ["..."] * (len(rows) > 10))
        ctx.warn(f"{type} covariances {trouble} as for observation(s) {listed}")
    return _result(scores, scores.heteroscedastic_meat(type), sandwich)


def _cluster_codes(interpreter: Interpreter, fit: LinearFit, cluster: RValue | None) -> Array:
    if cluster is None:
        return np.arange(fit.frame.size)
    if isinstance(cluster, Call):
        subset = {name: expr for name, expr in fit.spec.row_arguments.items() if name == "subset"}
        data = data_of(interpreter, fit)
        cluster = model_frame(interpreter, cluster, data, subset, "na.pass").table
    if cluster.attr("dim") is not None:
        cluster = interpreter.call("as.data.frame", cluster)
    if isinstance(cluster, List):
        if len(cluster) != 1:
            raise UnsupportedError("rformula's vcovCL() takes one clustering variable")
        cluster = cluster.element(0)
    if fit.frame.omitted is not None and len(cluster) == fit.frame.size + len(fit.frame.omitted):
        kept = np.delete(np.arange(len(cluster)), as_integer(fit.frame.omitted).data - 1)
        cluster = take_column_rows(cluster, kept)
    if not isinstance(cluster, Vector) or len(cluster) != fit.frame.size:
        raise RError("number of observations in 'cluster' and 'estfun()' do not match")
    if cluster.is_na().any():
        raise RError("cannot handle NAs in 'cluster'")
    return group_rows([cluster]).codes


@r_function("vcovCL")
def vcov_cl(
    interpreter: Interpreter,
    x: RValue,
    cluster: RValue | None = None,
    type: Literal["HC", "HC0", "HC1", "HC2", "HC3"] | None = None,
    sandwich: bool = True,
    fix: Unsupported = None,
    *,
    cadjust: bool = True,
) -> Vector:
    """The covariance of the coefficients when errors are correlated within clusters."""
    if type in ("HC2", "HC3"):
        raise unsupported_argument("vcovCL", "type", type)
    scores = Scores(unwrap(x, LinearFit))
    codes = _cluster_codes(interpreter, scores.fit, cluster)
    by_rows = type == "HC1" if type else x.classes[0] == "lm"
    return _result(
        scores, scores.clustered_meat(codes, by_rows=by_rows, by_clusters=cadjust), sandwich
    )


@r_function("NeweyWest")
def newey_west(
    x: LinearFit,
    lag: int | None = None,
    order_by: Unsupported = None,
    prewhite: int = 1,
    adjust: bool = False,
    diagnostics: Unsupported = None,
    sandwich: bool = True,
) -> Vector:
    """The covariance of the coefficients when errors are correlated in time."""
    if prewhite not in (0, 1):
        raise UnsupportedError("rformula's NeweyWest() takes 'prewhite' of 0 or 1")
    scores = Scores(x)
    meat = scores.newey_west_meat(lag, bool(prewhite))
    return _result(scores, meat * (scores.small_sample_factor if adjust else 1), sandwich)


@r_function("vcovHAC")
def vcov_hac(x: LinearFit, *, adjust: bool = True, sandwich: bool = True) -> Vector:
    """As NeweyWest, with Andrews' weights and choice of bandwidth."""
    scores = Scores(x)
    factor = scores.small_sample_factor if adjust else 1
    return _result(scores, scores.andrews_meat() * factor, sandwich)
