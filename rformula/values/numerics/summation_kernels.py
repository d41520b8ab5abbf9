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
def _term(value: float, centres: int, place: int, squared: bool) -> Any:
    term = _widen(value)
    if centres:
        term = _subtract(term, _load(centres, place))
    return _multiply(term, term) if squared else term


@kernel
def _add_lanes(
    cells: Array,
    shape: tuple[int, int],
    steps: tuple[int, int],
    centres: int,
    squared: bool,
    sums: int,
) -> None:
    for lane in range(shape[0]):
        total = _widen(0.0)
        for place in range(shape[1]):
            value = cells[np.uintp(lane * steps[0] + place * steps[1])]
            total = _add(total, _term(value, centres, lane, squared))
        _store(total, sums, lane)


@kernel
def _add_groups(data: Array, codes: Array, centres: int, squared: bool, sums: int) -> None:
    for place in range(len(data)):
        group = codes[place]
        _store(_add(_load(sums, group), _term(data[place], centres, group, squared)), sums, group)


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


def lane_sums(lanes: Array, around: Any, squared: bool) -> Array:
    """For each row of a matrix, the sum of ``row - around`` or of its squares."""
    count, length = lanes.shape
    cells, steps = (lanes.T, (1, count)) if lanes.flags.f_contiguous else (lanes, (length, 1))
    sums, centres = np.zeros(count, np.longdouble), _centres(around, count)
    _add_lanes(_readable(cells), (count, length), steps, _address(centres), squared, _address(sums))
    return sums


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
        running_totals(np.zeros(1))
