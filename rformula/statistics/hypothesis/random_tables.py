"""Random tables with given margins (Patefield 1981, AS 159), from R's stream."""

import math

import numpy as np

from rformula.values import Array
from rformula.values.random.stream import RandomStream


def random_tables(random: RandomStream, count: int, rows: list[int], columns: list[int]) -> Array:
    """An array of ``count`` tables along its first axis."""
    tables = np.zeros((count, len(rows), len(columns)))
    for table in tables:
        unspent = list(columns)
        for i, wanted in enumerate(rows[:-1]):
            pool = sum(unspent)
            for j in range(len(columns) - 1):
                if not pool:
                    break
                table[i, j] = cell = _draw_cell(random, wanted, unspent[j], pool)
                pool, wanted, unspent[j] = pool - unspent[j], wanted - cell, unspent[j] - cell
            table[i, -1] = wanted
            unspent[-1] -= wanted
        table[-1] = unspent
    return tables


def _draw_cell(random: RandomStream, row: int, column: int, pool: int) -> int:
    """A hypergeometric count, by inversion outwards from the mean, a step each way in turn."""
    rest, start = pool - row - column, int(row * (column / pool) + 0.5)
    margins = row, column, pool - row, pool - column
    cells = start, row - start, column - start, rest + start, pool
    peak = math.exp(
        sum(math.lgamma(n + 1) for n in margins) - sum(math.lgamma(n + 1) for n in cells)
    )
    target = random.uniform()
    while peak < target:
        up = down = start
        total = up_mass = down_mass = peak
        while (can_rise := up < min(row, column)) | (can_fall := down > max(0, -rest)):
            if can_rise:
                up_mass *= (column - up) * (row - up) / ((up + 1) * (rest + up + 1))
                up += 1
                if (total := total + up_mass) >= target:
                    return up
            if can_fall:
                down_mass *= down * (rest + down) / ((column - down + 1) * (row - down + 1))
                down -= 1
                if (total := total + down_mass) >= target:
                    return down
        target = total * random.uniform()  # rounding left the masses short of the target
    return start
