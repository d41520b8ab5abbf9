"""The words for each side of a tree's splits: ``Age>=34.5``, ``size=large,medium``."""

import itertools
import string
from collections.abc import Sequence

import numpy as np

from rformula.models.rpart.fit import RpartFit
from rformula.models.rpart.layout import LEFT, RIGHT
from rformula.values import Character, Context, as_character
from rformula.values.text.number_text import non_finite_text

LEAF = "<leaf>"


def general(number: float, digits: int) -> str:
    """C's ``%.7g``."""
    return f"{number:.{max(digits, 0)}g}" if np.isfinite(number) else non_finite_text(number)


def side_labels(
    ctx: Context, fit: RpartFit, digits: int, min_length: int
) -> dict[int, tuple[str, str]]:
    """For each inner node, its left and right sides without the variable's name.

    min_length: what levels are abbreviated to; 0 keeps them whole, and 1 gives letters.
    """
    tree, labels = fit.tree, {}
    short_levels: dict[str, Sequence[str]] = {}
    for index in np.flatnonzero(tree.is_inner).tolist():
        split = tree.nodes["split"][index]
        name, levels, _ = fit.variable_of(split)
        if levels is None:
            cut = general(tree.splits["cut"][split], digits)
            below, above = f"< {cut}", f">={cut}"
            labels[index] = (
                (below, above) if tree.splits["below"][split] == LEFT else (above, below)
            )
            continue
        if name not in short_levels:
            short_levels[name] = _shortened(ctx, levels, min_length)
        sides, separator = fit.level_sides(split), "" if min_length == 1 else ","
        left, right = (
            separator.join(itertools.compress(short_levels[name], sides == side))
            for side in (LEFT, RIGHT)
        )
        labels[index] = left, right
    return labels


def _shortened(ctx: Context, levels: Sequence[str | None], min_length: int) -> list[str]:
    if min_length == 1:
        letters = string.ascii_letters
        if len(levels) > len(letters):
            ctx.warn("more than 52 levels in a predicting factor, truncated for printout")
        return [*letters, *letters[-1] * (len(levels) - len(letters))]
    if min_length > 1:
        levels = as_character(ctx.call("abbreviate", Character.of(levels), min_length)).to_list()
    return ["NA" if level is None else level for level in levels]


def node_labels(ctx: Context, fit: RpartFit, digits: int, min_length: int) -> list[str]:
    """For each node, the condition that leads to it."""
    nodes = fit.tree.nodes
    labels = ["root"] * len(nodes)
    for index, (left, right) in side_labels(ctx, fit, digits, min_length).items():
        variable = fit.variable_of(nodes["split"][index])
        start = variable.name if variable.levels is None else f"{variable.name}="
        labels[index + 1], labels[nodes["right"][index]] = start + left, start + right
    return labels


def split_variables(fit: RpartFit) -> list[str]:
    """For each node, the variable that it is split on."""
    pairs = zip(fit.tree.is_inner.tolist(), fit.tree.nodes["split"].tolist(), strict=True)
    return [fit.variable_of(split).name if is_inner else LEAF for is_inner, split in pairs]
