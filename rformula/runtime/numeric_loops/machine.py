"""The kernel that runs a translated loop."""

import math

import numpy as np

from rformula.kernels import kernel, warm_up
from rformula.runtime.numeric_loops.instructions import (
    ABSOLUTE,
    ADD,
    AND,
    COS,
    DIVIDE,
    DOUBLE,
    EQUAL,
    EXP,
    FINISHED,
    FLOOR,
    GAVE_UP,
    GREATER,
    GREATER_EQUAL,
    HALT,
    INTEGER,
    JUMP,
    JUMP_UNLESS,
    LESS,
    LESS_EQUAL,
    LOG,
    LOGICAL,
    MAXIMUM,
    MINIMUM,
    MOVE,
    MULTIPLY,
    NEGATE,
    NO_COLUMN,
    OR,
    POWER,
    QUOTIENT,
    REMAINDER,
    SIN,
    SQRT,
    STORE,
    SUBTRACT,
    UNEQUAL,
    UNUSABLE,
    WHOLE,
)  # fmt: skip
from rformula.values import Array
from rformula.values.vectors import MAX_INTEGER

_STEPS = 20_000_000  # about a tenth of a second, after which Python can see a Ctrl-C


@kernel(inner=True)
def _compute(operation: int, x: float, y: float) -> float:
    """NaN stands for every case that is not ordinary."""
    if operation == ADD:
        return x + y
    if operation == SUBTRACT:
        return x - y
    if operation == MULTIPLY:
        return x * y
    if operation == DIVIDE:
        return x / y
    if operation == MOVE:
        return x
    if operation == POWER:
        return x * x if y == 2 else math.pow(x, y) if math.isfinite(y) else math.nan
    if operation in (REMAINDER, QUOTIENT):
        if y == 0 or not math.isfinite(x + y):
            return math.nan
        return x % y if operation == REMAINDER else x // y
    if operation == MINIMUM:
        return min(x, y)
    if operation == MAXIMUM:
        return max(x, y)
    if operation == NEGATE:
        return -x
    if operation == ABSOLUTE:
        return abs(x)
    if operation == SQRT:
        return math.sqrt(x)
    if operation == EXP:
        return math.exp(x)
    if operation == LOG:
        return math.log(x)
    if operation == SIN:
        return math.sin(x)
    if operation == COS:
        return math.cos(x)
    return float(np.floor(x))


@kernel(inner=True)
def _test(operation: int, x: float, y: float) -> bool:
    if operation == LESS_EQUAL:
        return x <= y
    if operation == LESS:
        return x < y
    if operation == GREATER:
        return x > y
    if operation == GREATER_EQUAL:
        return x >= y
    if operation == EQUAL:
        return x == y
    if operation == UNEQUAL:
        return x != y
    if operation == AND:
        return x != 0 and y != 0
    return (x != 0 or y != 0) if operation == OR else x == 0


@kernel
def run(
    code: Array,
    place: int,
    values: Array,
    kinds: Array,
    assigned: Array,
    vectors: Array,
    heap: Array,
) -> int:
    """Run from ``place``; gives the place to go on from, or FINISHED, or GAVE_UP.

    A row of ``vectors`` is a vector's start in ``heap``, its length, its rows and its kind.
    """
    for _ in range(_STEPS):
        operation, target, left, right = (
            code[place, 0],
            code[place, 1],
            code[place, 2],
            code[place, 3],
        )
        vector = code[place, 4]
        place += 1
        if operation == JUMP:
            place = target
            continue
        if operation == HALT:
            return FINISHED
        other = left if right == NO_COLUMN else right
        x, y, kind = values[left], values[other], max(kinds[left], kinds[other])
        if kind == UNUSABLE:
            return GAVE_UP
        if operation <= FLOOR:
            result = _compute(operation, x, y)
            if operation != MOVE:
                kind = DOUBLE if operation >= DIVIDE else max(kind, INTEGER)
        elif operation < WHOLE:
            result, kind = 1.0 if _test(operation, x, y) else 0.0, LOGICAL
        elif operation == JUMP_UNLESS:
            place = target if x == 0 else place
            continue
        elif operation == WHOLE:
            result, kind = x if x == np.floor(x) else math.nan, INTEGER
        else:
            length = vectors[vector, 1]
            rows = length if right == NO_COLUMN else vectors[vector, 2]
            column = 1.0 if right == NO_COLUMN else y
            if min(kinds[left], kinds[other]) == LOGICAL:
                return GAVE_UP
            if not (1 <= x <= rows and 1 <= column and column * rows <= length):  # noqa: SIM300
                return GAVE_UP
            cell = vectors[vector, 0] + int(x) - 1 + (int(column) - 1) * rows
            if operation == STORE:
                if kinds[target] > vectors[vector, 3]:
                    return GAVE_UP
                heap[cell] = values[target]
                continue
            result, kind = heap[cell], vectors[vector, 3]
        if result != result or (kind == INTEGER and abs(result) > MAX_INTEGER):
            return GAVE_UP
        values[target] = result if kind == DOUBLE else result + 0.0  # no integer is -0
        kinds[target] = kind
        assigned[target] = True
    return place


@warm_up
def _example() -> None:
    code = np.array([[HALT, 0, 0, 0, 0]], np.int64)
    vectors = np.zeros((1, 4), np.int64)
    run(code, 0, np.zeros(1), np.zeros(1, np.int64), np.zeros(1, bool), vectors, np.zeros(1))
