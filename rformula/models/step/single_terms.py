"""``drop1`` and ``add1``: the table of models that differ from a fit by one term."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from rformula.formula.design import learn_coding
from rformula.formula.frame import model_frame
from rformula.formula.language import DOT, joined, make_formula
from rformula.formula.terms import Terms, updated_terms
from rformula.models.linear.anova_table import AnovaTable, chi_squared_p_values, with_na_first
from rformula.models.linear.fit import Candidates, LinearFit, Scoring
from rformula.values import Array, Context, RValue


def _columns_by_term(assign: Array, count: int) -> list[Array]:
    bounds = np.searchsorted(assign, np.arange(1, count + 2)).tolist()
    return [np.arange(start, stop) for start, stop in pairwise(bounds)]


def refitted_columns(sizes: Array, aic: Array, scoring: Scoring) -> dict[str, Array]:
    """From ``extractAIC`` of a model and then of each candidate, fitted afresh."""
    columns = {"Df": with_na_first(np.abs(sizes[1:] - sizes[0])), "AIC": aic}
    if scoring.test == "Chisq":
        deviances = aic - scoring.k * sizes
        columns["LRT"] = with_na_first(np.abs(deviances[1:] - deviances[0]))
        columns["Pr(>Chi)"] = chi_squared_p_values(columns["LRT"], columns["Df"])
    return columns


def deletions(ctx: Context, fit: LinearFit, places: Sequence[int], scoring: Scoring) -> AnovaTable:
    """Each of the fit's terms at ``places`` is left out in turn. The rows stay the same."""
    columns = _columns_by_term(fit.coding.assign, len(fit.terms.terms))
    everything = np.arange(fit.solution.width)
    candidates = Candidates(False, fit.frame, fit.coding, everything, [columns[p] for p in places])
    rows = ["<none>", *(fit.terms.labels[place] for place in places)]
    return AnovaTable(rows, fit.score_candidates(ctx, candidates, scoring))


def additions(
    ctx: Context,
    fit: LinearFit,
    upper: Terms,
    places: Sequence[int],
    data: RValue | None,
    scoring: Scoring,
) -> AnovaTable:
    """Each term of ``upper`` at ``places`` is added in turn, on the rows complete for them all."""
    additions = [upper.term_expression(upper.terms[place]) for place in places]
    widening = make_formula(None, joined("+", [DOT, *additions]) or DOT, None)
    terms = updated_terms(fit.terms.formula, widening)
    na_action = fit.spec.options.get("na_action")
    frame = model_frame(
        ctx, terms, data, fit.spec.row_arguments, na_action, drop_unused_levels=True
    )
    if frame.size < fit.frame.size:
        ctx.warn(f"using the {frame.size}/{fit.frame.size} rows from a combined fit")
    contrasts = {
        name: choice
        for name, choice in fit.coding.contrasts.items()
        if name in frame.columns and frame.levels.get(name) == fit.frame.levels.get(name)
    }
    coding = learn_coding(ctx, frame, contrasts)
    by_place = _columns_by_term(coding.assign, len(terms.terms))
    columns = dict(zip(terms.term_variables, by_place, strict=True))
    # R matches the old terms by label, and so loses x:a if a new term turns it into a:x.
    labelled = dict(zip(terms.labels, by_place, strict=True))
    own = [labelled[label] for label in fit.terms.labels if label in labelled]
    base = np.sort(np.concatenate([np.arange(int(terms.intercept)), *own]))
    changed = [columns[upper.term_variables[place]] for place in places]
    scores = fit.score_candidates(ctx, Candidates(True, frame, coding, base, changed), scoring)
    return AnovaTable(["<none>", *(upper.labels[place] for place in places)], scores)
