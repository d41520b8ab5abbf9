"""``glm``: from a spec and data to a fit."""

from dataclasses import replace

import numpy as np

from rformula.formula.design import learn_coding
from rformula.formula.frame import model_frame
from rformula.models.glm.fit import GlmFit
from rformula.models.glm.irls import Estimate, Problem
from rformula.models.glm.options import GlmOptions
from rformula.models.learner import Learner
from rformula.models.linear.fit import contrast_choices, require_no_aliases, require_rows
from rformula.models.spec import ModelSpec
from rformula.values import Call, Context, RError, RValue, as_double, to_value


class GeneralisedLinearModel(Learner):
    options = GlmOptions
    tasks = frozenset({"regression", "classification"})

    def fit(self, ctx: Context, spec: ModelSpec, data: RValue | None, call: Call) -> GlmFit:
        options: GlmOptions = spec.settings()
        assert spec.formula is not None
        frame = model_frame(
            ctx, spec.formula, data, spec.row_arguments, options.na_action, drop_unused_levels=True
        )
        coding = learn_coding(ctx, frame, contrast_choices(ctx, options.contrasts))
        require_rows(frame)
        start = None if options.start is None else as_double(to_value(options.start)).data
        if start is not None and len(start) != len(names := coding.column_names):
            listed = ", ".join(f'"{name}"' for name in names)
            raise RError(
                f"length of 'start' should equal {len(names)} and correspond to initial coefs for "
                + (listed if len(names) == 1 else f"c({listed})")
            )
        predictor = frame.columns.get("(etastart)")
        with np.errstate(all="ignore"):
            problem = options.problem(ctx, frame)
            estimate = problem.fit(
                coding.matrix(frame),
                start,
                None if predictor is None else as_double(predictor).data,
            )
            null_deviance = _null_deviance(ctx, problem, estimate, frame.terms.intercept)
        solution = estimate.solution
        if not options.singular_ok:
            require_no_aliases(solution, coding)
        fit = GlmFit(
            spec=spec,
            call=call,
            frame=frame,
            coding=coding,
            solution=solution,
            coefficients=estimate.coefficients,
            problem=replace(problem, control=replace(problem.control, trace=None)),
            estimate=estimate,
            null_deviance=null_deviance,
            data=data,
        )
        if problem.family.name == "poisson" and (problem.response.y % 1).any():
            _ = fit.aic  # now, since it warns of counts that are not whole
        return fit


def _null_deviance(ctx: Context, problem: Problem, estimate: Estimate, intercept: bool) -> float:
    if problem.offset is None or not intercept:
        return problem.null_deviance(intercept)
    from_fit = replace(problem, response=problem.response._replace(start=estimate.mean))
    null = from_fit.fit(np.ones((len(problem.offset), 1)))
    if not null.converged:
        ctx.warn("fitting to calculate the null deviance did not converge -- increase 'maxit'?")
    return null.deviance


LEARNER = GeneralisedLinearModel()
