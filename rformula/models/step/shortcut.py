"""Dropping a term from a linear model without going back to the rows.

The triangular factor of the larger model holds all that the next step of a search needs. That is
so only while the rows and the other terms' columns stay as they are.
"""

from dataclasses import dataclass, replace

import numpy as np

from rformula.models.linear.fit import LinearFit
from rformula.models.lm.fit import LmFit
from rformula.values import Call


@dataclass(frozen=True, kw_only=True, eq=False)
class Provisional(LmFit):
    """Only for scoring: its residuals are still those of the last model that was really fitted."""

    @property
    def deviance(self) -> float:
        return float(self.solution.residual_squares)


def without_term(fit: LinearFit, place: int, formula: Call) -> Provisional | None:
    """``formula`` is the fit's own less the term at ``place``. None where a refit is needed."""
    terms, coding = fit.terms, fit.coding
    if (
        not isinstance(fit, LmFit)
        or fit.frame.omitted is not None  # the term may be why a row is missing
        or isinstance(fit.call.argument("data"), Call)  # which may give other data next time
        or fit.rank < fit.solution.width
        or not terms.intercept
        or len(terms.terms[-1]) > 1  # interactions are coded and labelled by what else is there
    ):
        return None
    columns = np.flatnonzero(coding.assign != place + 1)
    assign, solution = coding.assign[columns], fit.solution.on_columns(columns, 0)
    remaining = terms.terms[:place] + terms.terms[place + 1 :]
    return Provisional(
        spec=fit.spec,
        call=fit.call,
        frame=replace(fit.frame, terms=replace(terms, formula=formula, terms=remaining)),
        coding=replace(
            coding,
            parts=coding.parts[:place] + coding.parts[place + 1 :],
            column_names=tuple(coding.column_names[column] for column in columns),
            assign=assign - (assign > place),
        ),
        solution=solution,
        coefficients=solution.coefficients,
        residuals=fit.residuals,
    )
