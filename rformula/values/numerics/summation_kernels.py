"""Sums in the 80-bit long double of x86, compiled. `summation` has the same sums in NumPy.

numba has no long double, so this module gives it one, with just the operations that sums need.
Arrays of them are passed by address, with 0 for none.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from rformula.kernels import kernel, warm_up
from rformula.values.base import Array
from rformula.values.numerics.summation import IS_X87


class _X87(ir.Type):  # type: ignore[misc]
    def _to_string(self) -> str:
        return "x86_fp80"


class _LongDouble(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("long double")


_X87_TYPE, _LONG = _X87(), _LongDouble()
register_model(_LongDouble)(lambda manager, kind: models.PrimitiveModel(manager, kind, _X87_TYPE))


def _operation(result: Any, emit: Callable[..., Any]) -> Any:
    """A function for kernels. ``emit`` takes LLVM's builder and the arguments."""

    def typed(_: Any, *kinds: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return emit(builder, *[builder.extract_value(args[0], i) for i in range(len(kinds))])

        return result(types.StarArgTuple.from_types(kinds)), generate

    return intrinsic(typed)


def _slot(builder: Any, address: Any, place: Any) -> Any:
    start = builder.inttoptr(address, _X87_TYPE.as_pointer())
    return builder.gep(start, [place], source_etype=_X87_TYPE)


_widen = _operation(_LONG, lambda builder, x: builder.fpext(x, _X87_TYPE))
_narrow = _operation(types.float64, lambda builder, x: builder.fptrunc(x, ir.DoubleType()))
_add = _operation(_LONG, ir.IRBuilder.fadd)
_subtract = _operation(_LONG, ir.IRBuilder.fsub)
_multiply = _operation(_LONG, ir.IRBuilder.fmul)
_load = _operation(_LONG, lambda builder, *at: builder.load(_slot(builder, *at), typ=_X87_TYPE))
_store = _operation(_LONG, lambda builder, x, *at: (builder.store(x, _slot(builder, *at)), x)[1])


@kernel(inner=True, inline="always")
def _centre(centres: int, place: int) -> Any:
    return _load(centres, place) if centres else _widen(0.0)


@kernel(inner=True, inline="always")
def _term(value: float, centre: Any, squared: bool) -> Any:
    term = _subtract(_widen(value), centre)
    return _multiply(term, term) if squared else term


@kernel
def _add_runs(
    cells: Array, starts: Array, lengths: Array, step: int, centres: int, squared: bool, sums: int
) -> None:
    """Each addition waits for the one before, so two runs side by side take the time of one."""
    for left in range(0, len(starts), 2):
        right = min(left + 1, len(starts) - 1)
        shared = min(lengths[left], lengths[right]) if right > left else 0
        left_centre, right_centre = _centre(centres, left), _centre(centres, right)
        left_start, right_start = starts[left], starts[right]
        left_total = right_total = _widen(0.0)
        for place in range(shared):
            value = cells[np.uintp(left_start + place * step)]
            left_total = _add(left_total, _term(value, left_centre, squared))
            value = cells[np.uintp(right_start + place * step)]
            right_total = _add(right_total, _term(value, right_centre, squared))
        for run in range(left, right + 1):
            total, centre = left_total if run == left else right_total, _centre(centres, run)
            for place in range(shared, lengths[run]):
                value = cells[np.uintp(starts[run] + place * step)]
                total = _add(total, _term(value, centre, squared))
            _store(total, sums, run)


@kernel
def _gather(data: Array, codes: Array, ends: Array, cells: Array) -> None:
    for place in range(len(data)):
        group = np.uintp(codes[place])
        cells[np.uintp(ends[group])] = data[place]
        ends[group] += 1


@kernel
def _add_groups(data: Array, codes: Array, centres: int, squared: bool, sums: int) -> None:
    for place in range(len(data)):
        group = codes[place]
        term = _term(data[place], _centre(centres, group), squared)
        _store(_add(_load(sums, group), term), sums, group)


@kernel
def _accumulate(data: Array, totals: Array) -> None:
    total = _widen(0.0)
    for place in range(len(data)):
        total = _add(total, _widen(data[place]))
        totals[place] = _narrow(total)


def _readable(values: Array, dtype: type = np.float64) -> Array:
    """One type of array for the kernels, with no copy of a read-only one."""
    flat: Array = np.asarray(values, dtype).ravel().view()
    flat.flags.writeable = False
    return flat


def _centres(around: Any, count: int) -> Array | None:
    return None if around is None else np.full(count, np.ravel(around), np.longdouble)


def _address(numbers: Array | None) -> int:
    return 0 if numbers is None else int(numbers.ctypes.data)


def run_sums(
    cells: Array, starts: Array, lengths: Array, around: Any, squared: bool, step: int = 1
) -> Array:
    """For each stretch of the cells, the sum of ``stretch - around`` or of its squares."""
    sums, centres = np.zeros(len(starts), np.longdouble), _centres(around, len(starts))
    starts, lengths = _readable(starts, np.intp), _readable(lengths, np.intp)
    _add_runs(_readable(cells), starts, lengths, step, _address(centres), squared, _address(sums))
    return sums


def lane_sums(lanes: Array, around: Any, squared: bool) -> Array:
    """Likewise for each row of a matrix."""
    count, length = lanes.shape
    cells, gap, step = (lanes.T, 1, count) if lanes.flags.f_contiguous else (lanes, length, 1)
    return run_sums(cells, np.arange(count) * gap, np.full(count, length), around, squared, step)


def gathered(data: Array, codes: Array, starts: Array) -> Array:
    """The numbers in their order, with each group's together from its start."""
    cells = np.empty(len(data))
    _gather(_readable(data), _readable(codes, np.intp), starts.astype(np.intp), cells)
    return cells


def group_sums(data: Array, codes: Array, count: int, around: Any, squared: bool) -> Array:
    """Likewise for each group. The codes are not checked: they must lie in ``range(count)``."""
    sums, centres = np.zeros(count, np.longdouble), _centres(around, count)
    _add_groups(
        _readable(data), _readable(codes, np.intp), _address(centres), squared, _address(sums)
    )
    return sums


def running_totals(data: Array) -> Array:
    totals = np.empty(len(data))
    _accumulate(_readable(data), totals)
    return totals


@warm_up
def _example() -> None:
    if IS_X87:
        lane_sums(np.zeros((1, 1)), None, False)
        group_sums(np.zeros(1), np.zeros(1, np.intp), 1, None, False)
        gathered(np.zeros(1), np.zeros(1, np.intp), np.zeros(1, np.intp))
        running_totals(np.zeros(1))
