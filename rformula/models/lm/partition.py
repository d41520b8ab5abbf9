"""Parting a term's sum of squares among its contrasts, as ``summary(fit, split =)`` does."""

import itertools
import math
from collections.abc import Mapping, Sequence

import numpy as np

from rformula.values import Array, RError, UnsupportedError

Split = Mapping[str, Mapping[str, Sequence[int]]]
"""For each term, the zero-based places of its contrasts in each named part."""


def crossed_split(split: Split, df: Mapping[str, int]) -> Split:
    """The split, carried over to the interactions of the factors that it names."""
    crossed = dict(split)
    for term, size in df.items():
        factors = term.split(":")[::-1]  # the first factor's contrasts vary fastest
        if term in split or not any(name in split for name in factors):
            continue
        shape = [df.get(name, 0) for name in factors]
        if math.prod(shape) != size:
            raise UnsupportedError(
                f"rformula's summary() cannot split the nested or aliased term {term}",
                hint="Set expand.split = FALSE.",
            )
        places = np.arange(size).reshape(shape)
        choices = [split.get(name, {"": range(df[name])}).items() for name in factors]
        crossed[term] = {
            ".".join(name for name, _ in parts[::-1] if name): (
                places[np.ix_(*(chosen for _, chosen in parts))].ravel().tolist()
            )
            for parts in itertools.product(*choices)
        }
    return crossed


def split_sums(
    effects: Mapping[str, Array], split: Split, expand: bool
) -> tuple[list[str], Array, Array]:
    """Each term's label, degrees of freedom and sum of squares, followed by those of its parts."""
    for term, parts in split.items():
        if term not in effects:
            raise RError("unknown name in the 'split' list", hint=f"The model has no term {term}.")
        if not all(0 <= place < len(effects[term]) for part in parts.values() for place in part):
            raise RError(f"'split' asks for a contrast that {term} does not have")
    if expand:
        split = crossed_split(split, {term: len(values) for term, values in effects.items()})
    rows = []
    for term, values in effects.items():
        rows.append((term, values))
        rows += [(f"  {term}: {name}", values[list(x)]) for name, x in split.get(term, {}).items()]
    return (
        [label for label, _ in rows],
        np.array([len(values) for _, values in rows]),
        np.array([values @ values for _, values in rows]),
    )
