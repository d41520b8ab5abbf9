"""Which terms may leave or enter a model. A term and its margins keep their hierarchy."""

from collections.abc import Sequence

from rformula.formula.terms import Terms
from rformula.values import RError

TermKey = frozenset[str]


def _require_within(inner: Terms, outer: Terms, scope: str) -> None:
    present = set(outer.term_variables)
    pairs = zip(inner.labels, inner.term_variables, strict=True)
    if absent := [f"\u2018{label}\u2019" for label, key in pairs if key not in present]:
        plural = "s" * (len(absent) > 1)
        raise RError(f"{scope} scope has term{plural} {', '.join(absent)} not included in model")


def _others(terms: Terms, excluded: Sequence[TermKey]) -> dict[int, TermKey]:
    left_out = set(excluded)
    return {place: key for place, key in enumerate(terms.term_variables) if key not in left_out}


def droppable(model: Terms, lower: Terms | None = None) -> list[int]:
    """The places in ``model`` of the terms beyond ``lower`` that no other such term contains."""
    if lower is not None:
        _require_within(lower, model, "lower")
    free = _others(model, lower.term_variables if lower else ())
    interactions = [key for key in free.values() if len(key) > 1]
    return [place for place, key in free.items() if not any(map(key.__lt__, interactions))]


def addable(model: Terms, upper: Terms) -> list[int]:
    """The places in ``upper`` of the terms that the model lacks, but not their margins."""
    _require_within(model, upper, "upper")
    absent = _others(upper, model.term_variables)
    keys = list(absent.values())
    return [
        place for place, key in absent.items() if len(key) == 1 or not any(map(key.__gt__, keys))
    ]
