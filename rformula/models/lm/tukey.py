"""Tukey's honest significant differences between the cell means of a term."""

import itertools

import numpy as np

from rformula.models.lm.fit import LmFit
from rformula.statistics.distributions.studentized_range import STUDENTIZED_RANGE
from rformula.values import NA_REAL, Array
from rformula.values.factors import codes_of


def factor_terms(fit: LmFit) -> list[int]:
    """The places of the terms that are made of factors alone and that add to the rank."""
    names, present = fit.terms.variable_names, set(fit.coding.assign[fit.solution.kept].tolist())
    return [
        place
        for place, term in enumerate(fit.terms.terms)
        if place + 1 in present and all(names[number] in fit.frame.levels for number in term)
    ]


def cell_means(
    fit: LmFit, place: int, *, with_margins: bool = True
) -> tuple[list[str], Array, Array]:
    """The label, mean and count of each cell of a term, its first factor varying fastest.

    A mean takes only the sequential projections on the term and its margins, which in a
    balanced design gives the plain mean. Without the margins it is the term's effect.
    """
    keys, solution = fit.terms.term_variables, fit.solution
    own = [0, *(other + 1 for other, key in enumerate(keys) if key <= keys[place])]
    own = own if with_margins else [place + 1]
    effects = np.where(np.isin(fit.coding.assign[solution.kept], own), solution.effects, 0)
    projection = fit.design()[:, solution.kept] @ (solution.inverse_factor @ effects)
    names = [fit.terms.variable_names[number] for number in fit.terms.terms[place]]
    levels = [fit.frame.levels[name] for name in names]
    codes = [codes_of(fit.frame.factor(name)) for name in names]
    cells = np.ravel_multi_index(codes, [len(own) for own in levels], order="F")
    labels = [":".join(reversed(cell)) for cell in itertools.product(*reversed(levels))]
    counts = np.bincount(cells, minlength=len(labels))
    means = np.where(counts, np.bincount(cells, projection, len(labels)) / counts, NA_REAL)
    return labels, means, counts


def honest_differences(
    fit: LmFit, place: int, level: float, ordered: bool
) -> tuple[list[str], Array]:
    """For each pair of cells: the difference, its interval and its adjusted p-value."""
    labels, means, counts = cell_means(fit, place)
    order = np.argsort(means, kind="stable") if ordered else np.arange(len(means))
    first, second = (order[places] for places in np.triu_indices(len(means), 1))
    differences = means[second] - means[first]
    differences[np.abs(differences) < 1e-14 * np.nanmax(np.abs(means))] = 0  # equal means
    errors = np.sqrt(fit.dispersion / 2 * (1 / counts[first] + 1 / counts[second]))
    shape = (float(len(means)), float(fit.df_residual), 1.0)
    margins = STUDENTIZED_RANGE.quantile(np.array([level]), *shape) * errors
    p = STUDENTIZED_RANGE.probability(np.abs(differences) / errors, *shape, lower=False)
    table = np.column_stack([differences, differences - margins, differences + margins, p])
    table[np.isnan(differences)] = NA_REAL
    return [f"{labels[b]}-{labels[a]}" for a, b in zip(first, second, strict=True)], table
