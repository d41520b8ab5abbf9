"""A node's best splits, kept in order. The last slot of the splits holds the candidate."""

from rformula.models.rpart.kernels import inlined
from rformula.values.base import Array

CANDIDATE = -1


@inlined
def rank_candidate(
    splits: Array, level_sides: Array, level_counts: Array, first: int, kept: int, room: int
) -> int:
    """Insert the candidate behind its equals, and give the number of splits now kept."""
    place = first + kept
    while place > first and splits[place - 1]["improve"] < splits[CANDIDATE]["improve"]:
        place -= 1
    # R loses both entries when a list with room for two is full and gets a new best.
    kept = 1 if kept == room == 2 and place == first else min(kept + 1, room)
    for target in range(first + kept - 1, place - 1, -1):
        source = CANDIDATE if target == place else target - 1
        splits[target] = splits[source]
        for level in range(level_counts[splits[source]["predictor"]]):
            level_sides[target, level] = level_sides[source, level]
    return kept
