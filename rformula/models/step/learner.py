"""``step`` as a learner: fit the base model, then search from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rformula.formula.language import as_formula
from rformula.formula.terms import Terms, updated_terms
from rformula.models.learner import Learner
from rformula.models.linear.fit import LinearFit, Scoring
from rformula.models.spec import ModelSpec
from rformula.models.step.search import Search
from rformula.values import NULL, Call, Context, List, RError, RValue, to_value

DIRECTIONS = ("both", "backward", "forward")


@dataclass(frozen=True)
class StepOptions:
    scope: object = None
    """The upper bound as a formula, its text or a fit; or a list or dict of lower and upper."""
    scale: float = 0
    direction: str | None = None
    """By default "both" with a scope and "backward" without."""
    trace: float = 1
    steps: int = 1000
    k: float = 2
    test: str = "none"

    def __post_init__(self) -> None:
        if self.direction not in (None, *DIRECTIONS):
            raise RError(f"'direction' should be one of {', '.join(DIRECTIONS)}")
        if not self.k >= 0:
            raise RError("'k' must be a number that is not negative")


def scope_terms(ctx: Context, model: Terms, bound: RValue | None) -> Terms | None:
    """A formula, its text or another fit, with dots that stand for the model's own two sides."""
    if bound is None or bound is NULL:
        return None
    if isinstance(bound, List):
        bound = ctx.call("formula", bound)
    return updated_terms(model.formula, as_formula(bound, ctx.global_env))


def plan_search(
    ctx: Context,
    start: LinearFit,
    options: StepOptions,
    refit: Callable[[LinearFit, Call], LinearFit],
    data: Callable[[], RValue | None],
) -> Search:
    scope = to_value(options.scope)
    direction = options.direction or ("backward" if scope is NULL else "both")
    bounds: Mapping[str, Any] = {"upper": scope}
    if isinstance(scope, List):
        bounds = {name: scope.get(name) for name in ("lower", "upper")}
    return Search(
        ctx,
        refit,
        data,
        lower=scope_terms(ctx, start.terms, bounds.get("lower")),
        upper=start.terms if scope is NULL else scope_terms(ctx, start.terms, bounds["upper"]),
        backward=direction != "forward",
        forward=direction != "backward",
        scoring=Scoring(options.scale, options.k, options.test),
        trace=options.trace != 0,
    )


def with_expanded_call(fit: LinearFit) -> LinearFit:
    """The fit as a search starts from it: its call shows the dot filled in."""
    return replace(fit, call=fit.call.with_argument("formula", fit.terms.formula))


class Stepwise(Learner):
    options = StepOptions
    tasks = frozenset({"regression", "classification"})

    def fit(self, ctx: Context, spec: ModelSpec, data: RValue | None, call: Call) -> LinearFit:
        base, options = spec.base or ModelSpec("lm", spec.formula), spec.settings()

        def fit_base(model: ModelSpec, its_call: Call) -> LinearFit:
            fit = model.fit(ctx, data, its_call)
            if not isinstance(fit, LinearFit):
                raise RError(f"step needs an lm or glm to start from, not {model.learner}")
            return fit

        def refit(fit: LinearFit, formula: Call) -> LinearFit:
            return fit_base(base.with_formula(formula), fit.call.with_argument("formula", formula))

        base_call = base.as_call()
        named = Call(base_call.function, base_call.args, ["formula", *base_call.names[1:]])
        start = with_expanded_call(
            fit_base(base, named.with_argument("data", call.argument("data")))
        )
        return plan_search(ctx, start, options, refit, lambda: data).run(start, options.steps)


LEARNER = Stepwise()
