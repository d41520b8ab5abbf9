"""The options of ``glm``, and the fitting problem that they make of a model frame."""

from dataclasses import dataclass

import numpy as np

from rformula.formula.frame import ModelFrame, NaAction
from rformula.models.glm.family import Family
from rformula.models.glm.irls import Control, Problem
from rformula.models.linear.fit import offset_like
from rformula.models.lm.fit import numeric_response
from rformula.values import Character, Context, RError, as_double
from rformula.values.factors import codes_of, is_factor
from rformula.values.text.number_text import number_text


@dataclass(frozen=True)
class GlmOptions:
    family: Family | str = "gaussian"
    start: object = None
    """Coefficients to start from, as an R vector or a sequence."""
    epsilon: float = Control.epsilon
    maxit: int = Control.maxit
    trace: bool = False
    na_action: NaAction = None
    contrasts: object = None
    singular_ok: bool = True
    model: bool = True
    x: bool = False
    y: bool = True
    """These three only choose which fields R code sees."""

    def __post_init__(self) -> None:
        Control(self.epsilon, self.maxit)
        self.chosen_family()

    def chosen_family(self) -> Family:
        return self.family if isinstance(self.family, Family) else Family.of(str(self.family))

    def control(self, ctx: Context) -> Control:
        def trace(label: str, deviance: float, iteration: int | None) -> None:
            count = "" if iteration is None else f" Iterations - {iteration}"
            ctx.write(f"{label} = {number_text(deviance, int(ctx.option('digits')))}{count}\n")

        return Control(self.epsilon, self.maxit, trace if self.trace else None)

    def problem(self, ctx: Context, frame: ModelFrame) -> Problem:
        family, given = self.chosen_family(), frame.response
        if given is not None and (isinstance(given, Character) or is_factor(given)):
            if isinstance(given, Character) or not family.is_binomial:
                raise _not_numeric(family, frame.terms.variable_names[0], is_factor(given))
            y = np.where(given.is_na(), np.nan, codes_of(given) != 0)
        else:
            y = numeric_response(frame)
        weights = np.ones(frame.size) if frame.weights is None else frame.weights
        if not (weights >= 0).all():
            raise RError("negative weights not allowed")
        starts = {"(etastart)", "(mustart)"} & set(frame.columns)
        response = family.prepare(y, weights, bool(starts) or self.start is not None)
        if "(mustart)" in starts:
            response = response._replace(start=as_double(frame.columns["(mustart)"]).data)
        return Problem(family, response, offset_like(frame, weights), self.control(ctx))


def _not_numeric(family: Family, name: str, is_coded: bool) -> RError:
    if family.is_binomial:
        return RError("y values must be 0 <= y <= 1", hint=f"'{name}' is text. Use factor({name}).")
    kind = "a factor" if is_coded else "text"
    return RError(
        "NA/NaN/Inf in 'y'",
        hint=f"'{name}' is {kind}. For two classes, use a factor and family = binomial.",
    )
