"""A fit's coefficients for every level of its factors, instead of for their contrasts."""

import itertools

import numpy as np

from rformula.formula.design import Part
from rformula.models.linear.fit import LinearFit
from rformula.values import Array, UnsupportedError


def _by_level(fit: LinearFit, part: Part) -> Array:
    """A row for each level, or one for a number, and a column for each of the part's."""
    if (part.name not in fit.frame.levels) if part.is_factor else len(part.suffixes) > 1:
        raise UnsupportedError(
            f"rformula's dummy.coef() does not support the logical or matrix term '{part.name}'"
        )
    return np.eye(len(part.suffixes)) if part.contrast is None else part.contrast


def level_coefficients(fit: LinearFit) -> dict[str, tuple[list[str], Array]]:
    """For each term, the label and the coefficient of each cell. Aliased ones count as zero."""
    known, found = np.where(fit.aliased, 0, fit.coefficients), {}
    if fit.terms.intercept:
        found["(Intercept)"] = ["(Intercept)"], known[:1]
    for number, (term, parts) in enumerate(zip(fit.terms.labels, fit.coding.parts, strict=True), 1):
        slowest_first = parts[::-1]
        coding: Array = np.eye(1)
        for part in slowest_first:
            coding = np.kron(coding, _by_level(fit, part))
        levels = [fit.frame.levels[x.name] for x in slowest_first if x.is_factor]
        cells = [":".join(map(str, cell[::-1])) or term for cell in itertools.product(*levels)]
        if parts:
            found[term] = cells, coding @ known[fit.coding.assign == number]
    return found
