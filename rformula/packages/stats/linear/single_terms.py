"""``add1`` and ``drop1``."""

from dataclasses import replace
from typing import Literal

import numpy as np

from rformula.formula.language import DOT, as_formula
from rformula.formula.terms import Terms
from rformula.formula.terms_object import terms_of
from rformula.models.linear.anova_table import AnovaTable
from rformula.models.linear.fit import LinearFit, Scoring
from rformula.models.step.learner import scope_terms
from rformula.models.step.scope import addable, droppable
from rformula.models.step.search import formula_lines
from rformula.models.step.single_terms import additions, deletions, refitted_columns
from rformula.packages.stats.linear.step import Test, data_of
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    Unread,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.values import (
    Call,
    Character,
    Context,
    RError,
    RValue,
    as_double,
)
from rformula.values.text.number_text import number_text


def _headed(
    ctx: Context, table: AnovaTable, adding: bool, terms: Terms, scale: float
) -> AnovaTable:
    title = f"Single term {'additions' if adding else 'deletions'}"
    heading = [title, "\nModel:", *formula_lines(terms)]
    heading += [f"\nscale:  {number_text(scale, ctx.option('digits'))} \n"] if scale > 0 else []
    return replace(table, heading=heading)


def _listed_terms(ctx: Context, model: Terms, scope: RValue | None) -> Terms | None:
    """A scope given as a formula, or as the labels of its terms."""
    if isinstance(scope, Character):
        if not len(scope):
            return None
        text = Character.of(["~", " + ".join(x or "NA" for x in scope.data)])
        scope = as_formula(text, ctx.global_env)
    return scope_terms(ctx, model, scope)


def _leaving(ctx: Context, model: Terms, scope: RValue | None) -> list[int]:
    if scope is None:
        return droppable(model)
    listed, own = _listed_terms(ctx, model, scope), model.term_variables
    keys = listed.term_variables if listed else ()
    if not set(keys) <= set(own):
        raise RError("scope is not a subset of term labels")
    return [own.index(key) for key in keys]


def _entering(ctx: Context, model: Terms, scope: RValue | None) -> tuple[Terms, list[int]]:
    """The scope's terms, and the places of those to try."""
    upper = _listed_terms(ctx, model, scope)
    if upper is None:
        raise RError("no terms in scope", hint="Name them, as in add1(fit, ~ . + x).")
    places = (
        list(range(len(upper.terms))) if isinstance(scope, Character) else addable(model, upper)
    )
    if not places:
        raise RError("no terms in scope for adding to object")
    return upper, places


def deletion_table(
    ctx: Context, fit: LinearFit, scope: RValue | None, scoring: Scoring
) -> AnovaTable:
    table = deletions(ctx, fit, _leaving(ctx, fit.terms, scope), scoring)
    return _headed(ctx, table, False, fit.terms, scoring.scale)


def addition_table(
    interpreter: Interpreter, fit: LinearFit, scope: RValue | None, scoring: Scoring
) -> AnovaTable:
    upper, places = _entering(interpreter, fit.terms, scope)
    table = additions(interpreter, fit, upper, places, data_of(interpreter, fit), scoring)
    return _headed(interpreter, table, True, fit.terms, scoring.scale)


def refitted_table(
    ctx: Context, site: CallSite, model: RValue, scope: RValue | None, scoring: Scoring
) -> AnovaTable:
    """For any model with ``update`` and ``extractAIC``. The function's name tells the direction."""
    adding, scale = site.name.startswith("add"), scoring.scale
    terms = terms_of(as_formula(ctx.call("terms", model), site.env))
    if adding:
        owner, places = _entering(ctx, terms, scope)
    else:
        owner, places = terms, _leaving(ctx, terms, scope)
    models = [model]
    for place in places:
        change = Call.to(
            "~", Call.to("+" if adding else "-", DOT, owner.term_expression(owner.terms[place]))
        )
        call = ctx.call("update", model, change, evaluate=False)
        models.append(ctx.evaluate(call, terms.environment or site.env))
    if len({as_double(ctx.call("nobs", x)).data.tobytes() for x in models}) > 1:
        raise RError("number of rows in use has changed: remove missing values?")
    criteria = [as_double(ctx.call("extractAIC", x, scale, k=scoring.k)).data for x in models]
    sizes, aic = np.array(criteria).T
    rows = ["<none>", *(owner.labels[place] for place in places)]
    return _headed(
        ctx, AnovaTable(rows, refitted_columns(sizes, aic, scoring)), adding, terms, scale
    )


@r_function("add1", "drop1", generic=True)
def single_terms(
    ctx: Context,
    site: CallSite,
    object: RValue,
    scope: RValue | None = None,
    scale: float = 0,
    test: Literal["none", "Chisq"] = "none",
    k: float = 2,
    trace: bool = False,
    *,
    _: Unread,
) -> RValue:
    """The AIC of each model that has one term more, or one fewer."""
    if trace:
        raise unsupported_argument(site.name.removesuffix(".default"), "trace", trace)
    return refitted_table(ctx, site, object, scope, Scoring(scale, k, test)).as_r()


@r_function("drop1.lm")
def drop1_lm(
    ctx: Context,
    object: LinearFit,
    scope: RValue | None = None,
    scale: float = 0,
    all_cols: Unsupported = None,
    test: Test = "none",
    k: float = 2,
    *,
    _: Unread,
) -> RValue:
    return deletion_table(ctx, object, scope, Scoring(scale, k, test)).as_r()


@r_function("drop1.glm")
def drop1_glm(
    ctx: Context,
    object: LinearFit,
    scope: RValue | None = None,
    scale: float = 0,
    test: Test = "none",
    k: float = 2,
    *,
    _: Unread,
) -> RValue:
    return deletion_table(ctx, object, scope, Scoring(scale, k, test)).as_r()


@r_function("add1.lm", "add1.glm")
def add1_lm(
    interpreter: Interpreter,
    object: LinearFit,
    scope: RValue | None = None,
    scale: float = 0,
    test: Test = "none",
    x: Unsupported = None,
    k: float = 2,
    *,
    _: Unread,
) -> RValue:
    return addition_table(interpreter, object, scope, Scoring(scale, k, test)).as_r()
