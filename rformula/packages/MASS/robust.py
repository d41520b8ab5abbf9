"""``rlm`` and its weight functions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from rformula.formula.design import Coding, learn_coding
from rformula.formula.frame import ModelFrame, model_frame
from rformula.models.linear import m_estimation
from rformula.models.lm.fit import numeric_response
from rformula.packages.stats.linear.fields import labelled, padded
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    Unsupported,
    r_function,
)
from rformula.runtime.formula_methods import renamed_call
from rformula.values import (
    NA_LOGICAL,
    NULL,
    Array,
    Call,
    Double,
    Function,
    Logical,
    Promise,
    Record,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
    from_array,
    unwrap,
)
from rformula.values.attributes import dimnames_of
from rformula.values.records import Field


def _shaped(values: Array, u: Double, keeps_shape: int) -> RValue:
    """MASS's Huber and bisquare weights lose the names and shape, unlike their slopes."""
    gaps = u.is_na()
    is_flag = values.dtype == bool
    found = Logical.from_mask(values, gaps) if is_flag else Double(np.where(gaps, u.data, values))
    return found.with_attributes(u.attributes if keeps_shape else None)


@r_function("psi.huber")
def psi_huber(u: Double, k: float = 1.345, deriv: int = 0) -> RValue:
    return _shaped(m_estimation.huber(u.data, bool(deriv), k), u, deriv)


@r_function("psi.bisquare")
def psi_bisquare(u: Double, c: float = 4.685, deriv: int = 0) -> RValue:
    return _shaped(m_estimation.bisquare(u.data, bool(deriv), c), u, deriv)


@r_function("psi.hampel")
def psi_hampel(u: Double, a: float = 2, b: float = 4, c: float = 8, deriv: int = 0) -> RValue:
    return _shaped(m_estimation.hampel(u.data, bool(deriv), a, b, c), u, True)


@dataclass(frozen=True, eq=False)
class RobustFit:
    estimate: m_estimation.MEstimate
    call: Call
    names: Sequence[str]
    design: Array
    response: Array
    weights: Array
    frame: ModelFrame | None = None
    coding: Coding | None = None

    @property
    def coefficients(self) -> Array:
        return self.estimate.last.coefficients

    @property
    def fitted(self) -> Array:
        return np.asarray(self.design @ self.coefficients)

    @property
    def leverages(self) -> Array:
        """In the last weighted solve."""
        whitened = self.estimate.last.whitened(self.design)
        return np.asarray(np.square(whitened).sum(axis=1) * self.weights * self.estimate.weights)

    def by_row(self, values: Array) -> RValue:
        return labelled(values, self.frame.row_labels if self.frame else None)

    def padded(self, values: RValue) -> RValue:
        return padded(self.frame.omitted if self.frame else None, values)

    def as_r(self) -> Record:
        estimate, frame = self.estimate, self.frame
        fields: dict[str, Field] = {
            "coefficients": from_array(self.coefficients, self.names),
            "residuals": lambda: self.by_row(self.response - self.fitted),
            "wresid": lambda: self.by_row(estimate.residuals),
            "rank": lambda: estimate.last.rank,
            "fitted.values": lambda: self.by_row(self.fitted),
            "df.residual": Logical.of([NA_LOGICAL]),
            "w": lambda: estimate.weights,
            "s": lambda: estimate.scale,
            "weights": lambda: self.weights,
            "conv": lambda: np.array(estimate.changes),
            "converged": lambda: estimate.converged,
            "x": lambda: from_array(
                self.design, frame.row_labels.data if frame else None, self.names
            ),
            "call": self.call,
        }
        if frame is not None:
            fields |= {"terms": lambda: frame.as_r().attr("terms"), "model": frame.as_r}
            fields |= {} if frame.omitted is None else {"na.action": frame.omitted}
        return Record(self, fields, ["rlm", "lm"])


@r_function("rlm", generic=True, lacks=["w", "test.vec", "lqs.control"])
def rlm(
    ctx: Interpreter,
    site: CallSite,
    x: RValue,
    y: Double,
    weights: Double | None = None,
    *,
    dots: Dots,
    init: Unsupported = None,
    psi: Function | None = None,
    scale_est: Literal["MAD", "Huber", "proposal 2"] = "MAD",
    k2: float = 1.345,
    method: str = "M",
    wt_method: Literal["inv.var"] = "inv.var",
    maxit: int = 20,
    acc: float = 1e-4,
) -> Record:
    """Regression by M-estimation, which gives outlying responses less weight."""
    del wt_method  # it has one choice
    if method != "M":
        raise UnsupportedError(f"rformula's rlm() does not support method = '{method}'")
    matrix = as_double(ctx.call("as.matrix", x))
    design, labels = matrix.shaped(), dimnames_of(matrix)[1]
    prior = np.ones(len(y)) if weights is None else weights.data
    if not len(design) == len(y) == len(prior):
        raise RError("incompatible dimensions")
    if not (prior >= 0).all():
        raise RError("negative 'weights' value")

    function = psi or ctx.find_function("MASS::psi.huber", site.env)
    formals = as_character(
        ctx.call("names", ctx.call("formals", ctx.call("args", function)))
    ).to_list()
    tuning = {name: value for name, value in dots.named.items() if name in formals}
    if len(tuning) < len(dots):
        ctx.warn("some of ... do not match")

    def weigh(u: Array, derivative: bool) -> Array:
        extra = {**tuning, **({"deriv": 1} if derivative else {})}
        if len(values := as_double(ctx.call(function, u, **extra))) != len(u):
            raise RError("'psi' must give a value for each residual")
        return values.data

    roots, bound = np.sqrt(prior), None if scale_est == "MAD" else k2
    found = m_estimation.m_estimate(
        design * roots[:, None], y.data * roots, weigh, bound, maxit, acc
    )
    if not found.converged:
        ctx.warn(f"'rlm' failed to converge in {maxit} steps")
    names = labels.to_list() if labels else [f"X{n + 1}" for n in range(design.shape[1])]
    return RobustFit(found, renamed_call(site, "rlm"), names, design, y.data, prior).as_r()


@r_function(
    "rlm.formula", lacks=["model", "x.ret", "y.ret", "contrasts"], in_dots=["method", "wt.method"]
)
def rlm_formula(
    interpreter: Interpreter,
    site: CallSite,
    formula: Call,
    data: RValue | None = None,
    weights: Promise | None = None,
    *,
    dots: Dots,
    subset: Promise | None = None,
    na_action: RValue | None = None,
) -> Record:
    given = {"weights": weights, "subset": subset}
    rows = {name: arg.expr for name, arg in given.items() if arg and arg.expr is not NULL}
    frame = model_frame(interpreter, formula, data or interpreter.default_data, rows, na_action)
    if frame.offset is not None:
        raise UnsupportedError("rformula's rlm() does not support offsets")
    coding = learn_coding(interpreter, frame)
    design = from_array(coding.matrix(frame), None, coding.column_names)
    arguments = design, numeric_response(frame), frame.weights, *dots.unnamed
    fit = unwrap(interpreter.call("rlm.default", *arguments, **dots.named), RobustFit)
    return replace(fit, call=renamed_call(site, "rlm"), frame=frame, coding=coding).as_r()
