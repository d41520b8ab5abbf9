"""Deciding when a running loop is worth handing to the machine, and handing it over."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat
from time import perf_counter
from typing import TYPE_CHECKING, Any

import numpy as np

from rformula.runtime.numeric_loops.instructions import FINISHED, UNUSABLE
from rformula.runtime.numeric_loops.translation import KINDS, Program, Untranslatable
from rformula.values import Builtin, Call, Double, Environment, Vector, as_double, coerce

if TYPE_CHECKING:
    from rformula.runtime.compiler import Compiler

_MACHINE = "rformula.runtime.numeric_loops.machine"
_LONG_LOOP = 0.001  # seconds
_LOADING_TIME = 0.4  # what importing numba costs; we spend as much in loops before we pay it
_COPIES_PER_SECOND = 2e8
_MAX_MISSES = 3


class _Forgone:
    """The time that a session has spent in loops that the machine could have run."""

    seconds = 0.0


class Pacer:
    """Watches the runs of one loop in the user's text."""

    def __init__(self, compiler: "Compiler", loop: Call) -> None:
        self.compiler = compiler
        self.loop = loop
        self.misses = 0

    def rounds(
        self, env: Environment, items: Iterator[Any] | None = None, sequence: Vector | None = None
    ) -> Iterable[Any]:
        """An item for each round that the closures should run; endless for ``while``."""
        items = repeat(None) if items is None else items
        if self.misses >= _MAX_MISSES or (sequence is not None and type(sequence) not in KINDS):
            return items
        return chain.from_iterable(self._batches(env, items, sequence))

    def _batches(
        self, env: Environment, items: Iterator[Any], sequence: Vector | None
    ) -> Iterator[Iterable[Any]]:
        started, done = perf_counter(), 0
        while sequence is None or done < len(sequence):
            if (elapsed := perf_counter() - started) > _LONG_LOOP and done:
                remaining = None if sequence is None else sequence.like(sequence.data[done:])
                expected = elapsed if remaining is None else elapsed * len(remaining) / done
                try:
                    if self._finished_by_machine(env, remaining, elapsed, expected):
                        return
                except Untranslatable:
                    self.misses += 1
                    yield items
                    return
            yield islice(items, 3 * done + 2)
            done += 3 * done + 2

    def _is_ours(self, name: str, env: Environment) -> bool:
        interpreter = self.compiler.interpreter
        if {name, f"{name}<-"} & interpreter.compiler.redefined:
            return False
        found = interpreter.search_path.find_function(name, env)
        return isinstance(found, Builtin) and (found.package, found.name) == ("base", name)

    def _finished_by_machine(
        self, env: Environment, remaining: Vector | None, elapsed: float, expected: float
    ) -> bool:
        program = Program(env, lambda name: self._is_ours(name, env))
        program.translate(self.loop, remaining)
        if sum(map(len, program.vectors.values())) > expected * _COPIES_PER_SECOND:
            return False
        forgone = self.compiler.interpreter.state(_Forgone)
        if _MACHINE not in sys.modules and forgone.seconds + expected < _LOADING_TIME:
            forgone.seconds += elapsed
            return False
        if not execute(program):
            raise Untranslatable
        return True


def execute(program: Program) -> bool:
    """Run a program and bind its results; False, with nothing changed, if the machine gave up."""
    from rformula.runtime.numeric_loops.machine import run

    usable = [type(value) in (bool, int, float) and value == value for value in program.registers]
    pairs = list(zip(program.registers, usable, strict=True))
    values = np.array([value if is_usable else 0 for value, is_usable in pairs], np.float64)
    kinds = np.array(
        [KINDS[type(v)] if is_usable else UNUSABLE for v, is_usable in pairs], np.int64
    )
    assigned = np.zeros(len(values), bool)
    vectors = list(program.vectors.values())
    starts = np.cumsum([0, *map(len, vectors)])
    rows = [
        (s, len(v), (v.dim or [0])[0], KINDS[type(v)])
        for s, v in zip(starts, vectors, strict=False)
    ]
    table = np.array(rows, np.int64).reshape(-1, 4)
    heap = np.concatenate([np.empty(0), *(as_double(vector).data for vector in vectors)])
    code, place = np.array(program.code, np.int64), 0
    while place >= 0:
        place = run(code, place, values, kinds, assigned, table, heap)
    if place != FINISHED:
        return False
    bindings = program.env.bindings
    for name, register in program.variables.items():
        if assigned[register]:
            bindings[name] = (bool, int, float)[kinds[register]](values[register])
    for (name, vector), start in zip(program.vectors.items(), starts, strict=False):
        if name in program.changed_vectors:
            changed = Double(heap[start : start + len(vector)].copy(), vector.attributes)
            bindings[name] = coerce(changed, type(vector))
    return True
