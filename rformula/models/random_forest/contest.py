"""How a forest picks the best of several candidates, and which draws that spends."""

from rformula.models.draws import inlined, skip, uniform
from rformula.values import Array

NO_TIES = 1
"""The count with which a contest starts."""


@inlined
def contest(stream: Array, score: float, best: float, ties: int) -> tuple[bool, int]:
    """Whether a candidate takes the lead, and the new count of ties.

    An outright winner goes on to tie with itself, so it spends a draw and counts as a tie.
    """
    if score > best:
        skip(stream, 1)
        return True, NO_TIES + 1
    if score == best:
        return uniform(stream) < 1.0 / (ties + 1), ties + 1
    return False, ties


@inlined
def elect(stream: Array, votes: Array, total: float, cutoff: Array) -> int:
    """The class whose share of the votes is largest against its cutoff."""
    winner, best, ties = 0, 0.0, NO_TIES
    for label in range(len(votes)):
        score = votes[label] / total / cutoff[label]
        leads, ties = contest(stream, score, best, ties)
        if leads:
            winner, best = label, score
    return winner
