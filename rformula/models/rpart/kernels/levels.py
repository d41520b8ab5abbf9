"""What the searches over a factor's levels have in common."""

from rformula.models.rpart.kernels import inlined, inner
from rformula.models.rpart.layout import UNDECIDED, Tallies
from rformula.values.base import Array


@inlined
def clear_levels(tallies: Tallies, level_count: int) -> None:
    for level in range(level_count):
        tallies.level_weights[level] = 0.0
        tallies.level_sizes[level] = 0
        tallies.moved[level] = False
        for column in range(tallies.level_sums.shape[1]):
            tallies.level_sums[level, column] = 0.0


@inner
def list_levels(tallies: Tallies, level_count: int, ranked: bool) -> int:
    """List the levels present and count them. ``ranked`` sorts them by first sum over weight."""
    levels, keys = tallies.levels, tallies.level_keys
    present = 0
    for level in range(level_count):
        if tallies.level_sizes[level]:
            levels[present] = level
            keys[level] = tallies.level_sums[level, 0] / tallies.level_weights[level]
            present += 1
    gap = present if ranked else 1
    while gap > 1:  # Shell's sort; equal keys go by level
        gap = gap // 3 + (gap != 3)
        for place in range(gap, present):
            level = levels[place]
            while place >= gap:
                other = levels[place - gap]
                if keys[other] < keys[level] or (keys[other] == keys[level] and other < level):
                    break
                levels[place] = other
                place -= gap
            levels[place] = level
    return present


@inner
def assign_levels(tallies: Tallies, level_count: int, moved_side: int, sides: Array) -> None:
    for level in range(level_count):
        side = moved_side if tallies.moved[level] else -moved_side
        sides[level] = side if tallies.level_sizes[level] else UNDECIDED
