"""From a loop's tree, and the present values of its variables, to the machine's instructions."""

from collections.abc import Callable
from typing import Any

from rformula.runtime.numeric_loops import instructions as op
from rformula.values import (
    Call,
    Double,
    Environment,
    Integer,
    Logical,
    Promise,
    RValue,
    Symbol,
    Vector,
)
from rformula.values.boxing import unbox

KINDS: dict[type, int] = {
    **dict.fromkeys((bool, Logical), op.LOGICAL),
    **dict.fromkeys((int, Integer), op.INTEGER),
    **dict.fromkeys((float, Double), op.DOUBLE),
}


class Untranslatable(Exception):
    """The loop does something that the machine does not."""


class Program:
    """``is_ours`` tells whether a function's name still means rformula's function."""

    def __init__(self, env: Environment, is_ours: Callable[[str], bool]) -> None:
        self.env = env
        self.is_ours = is_ours
        self.code: list[list[int]] = []
        self.registers: list[Any] = []
        """Their starting values."""
        self.variables: dict[str, int] = {}
        self.vectors: dict[str, Vector] = {}
        self.changed_vectors: set[str] = set()
        self._loops: list[tuple[int, list[int]]] = []  # where `next` goes, and the jumps of `break`

    def translate(self, loop: Call, remaining: Vector | None) -> None:
        """``remaining`` is what a ``for`` loop has yet to go through."""
        if remaining is None:
            self.statement(loop)
        else:
            self.vectors[""] = remaining
            one, count = self.register(1), self.register(len(remaining))
            self.counted_loop(loop, one, one, count, items=0)
        self.emit(op.HALT, 0)
        if not self.variables.keys().isdisjoint(self.vectors):
            raise Untranslatable

    def register(self, value: Any = None) -> int:
        self.registers.append(value)
        return len(self.registers) - 1

    def emit(
        self, operation: int, target: int, left: int = 0, right: int = op.NO_COLUMN, vector: int = 0
    ) -> int:
        self.code.append([operation, target, left, right, vector])
        return len(self.code) - 1

    def computed(self, operation: int, *operands: int) -> int:
        self.emit(operation, result := self.register(), *operands)
        return result

    def land(self, jump: int) -> None:
        """Point an earlier jump at the next instruction."""
        self.code[jump][1] = len(self.code)

    def present_value(self, name: str) -> Any:
        holder = self.env.holder(name)
        bound = holder.bindings[name] if holder else None
        return bound.value if isinstance(bound, Promise) else bound

    def variable(self, expr: RValue) -> int:
        if not isinstance(expr, Symbol) or expr.name.startswith("..") or not expr.name:
            raise Untranslatable
        if expr.name not in self.variables:
            value = unbox(self.present_value(expr.name))
            if isinstance(value, Vector):
                raise Untranslatable
            self.variables[expr.name] = self.register(value)
        return self.variables[expr.name]

    def vector(self, expr: RValue) -> Vector:
        value: Any = self.present_value(expr.name) if isinstance(expr, Symbol) else None
        if not isinstance(expr, Symbol) or type(value) not in (Logical, Integer, Double):
            raise Untranslatable
        if set(value.attributes or ()) - {"dim"}:
            raise Untranslatable
        return self.vectors.setdefault(expr.name, value)

    def shape(self, expr: RValue) -> tuple[str, int]:
        """A call's name and number of arguments."""
        if not isinstance(expr, Call):
            return "", 0
        if any(expr.names) or not self.is_ours(expr.name or ""):
            raise Untranslatable
        return expr.name or "", len(expr.args)

    def access(self, operation: int, register: int, element: Any) -> None:
        if self.shape(element) not in (("[", 2), ("[[", 2), ("[", 3)):
            raise Untranslatable
        subject, *subscripts = element.args
        if len(subscripts) == 2 and len(self.vector(subject).dim or ()) != 2:
            raise Untranslatable
        self.vector(subject)
        row, column = (*map(self.value, subscripts), op.NO_COLUMN)[:2]
        self.emit(operation, register, row, column, list(self.vectors).index(subject.name))

    def value(self, expr: Any) -> int:
        """Emit an expression, which may not assign, and give the register of its result."""
        if isinstance(expr, Symbol):
            return self.variable(expr)
        if not isinstance(expr, Call):
            return self.register(unbox(expr))
        shape, args = self.shape(expr), expr.args
        if shape in op.BY_CALL:
            return self.computed(op.BY_CALL[shape], *map(self.value, args))
        if shape in (("(", 1), ("{", 1)):
            return self.value(args[0])
        if shape == ("length", 1):
            return self.register(len(self.vector(args[0])))
        result = self.register()
        if shape == ("if", 3):
            self.branch(args, lambda arm: self.emit(op.MOVE, result, self.value(arm)))
        elif shape in (("&&", 2), ("||", 2)):
            first = self.value(args[0])
            self.emit(op.AND, result, first, first)
            undecided = result if shape[0] == "&&" else self.computed(op.NOT, result)
            decided = self.emit(op.JUMP_UNLESS, 0, undecided)
            self.emit(op.AND, result, *[self.value(args[1])] * 2)
            self.land(decided)
        else:
            self.access(op.LOAD, result, expr)
        return result

    def branch(self, args: tuple[RValue, ...], emit_arm: Callable[[RValue], object]) -> None:
        skip = self.emit(op.JUMP_UNLESS, 0, self.value(args[0]))
        emit_arm(args[1])
        if len(args) == 3:
            over = self.emit(op.JUMP, 0)
            self.land(skip)
            emit_arm(args[2])
            skip = over
        self.land(skip)

    def statement(self, expr: Any) -> None:
        name, count = shape = self.shape(expr)
        if name == "{":
            for part in expr.args:
                self.statement(part)
        elif shape in (("<-", 2), ("=", 2)):
            target, source = expr.args[0], self.value(expr.args[1])
            if isinstance(target, Call):
                self.access(op.STORE, source, target)
                self.changed_vectors.add(expr.args[0].args[0].name)
            else:
                self.emit(op.MOVE, self.variable(target), source)
        elif name == "if" and count in (2, 3):
            self.branch(expr.args, self.statement)
        elif shape in (("while", 2), ("repeat", 1)):
            start = len(self.code)
            condition = self.value(expr.args[0]) if count == 2 else self.register(True)
            self.loop_body(expr, start, self.emit(op.JUMP_UNLESS, 0, condition))
        elif shape == ("for", 3):
            self.counted_loop(expr, *self.range_of(expr.args[1]))
        elif shape == ("break", 0):
            self._loops[-1][1].append(self.emit(op.JUMP, 0))
        elif shape == ("next", 0):
            self.emit(op.JUMP, self._loops[-1][0])
        else:
            self.computed(op.MOVE, self.value(expr))

    def range_of(self, expr: Any) -> tuple[int, int, int]:
        """Registers for a sequence's first element, step and length."""
        shape, one = self.shape(expr), self.register(1)
        if shape == ("seq_along", 1):
            return one, one, self.register(len(self.vector(expr.args[0])))
        if shape not in (("seq_len", 1), (":", 2)):
            raise Untranslatable
        first, *rest = (self.computed(op.WHOLE, self.value(arg)) for arg in expr.args)
        if not rest:
            return one, one, first
        distance = self.computed(op.SUBTRACT, rest[0], first)
        length = self.computed(op.ADD, self.computed(op.ABSOLUTE, distance), one)
        step = self.computed(
            op.MAXIMUM, self.computed(op.MINIMUM, distance, one), self.register(-1)
        )
        return first, step, length

    def counted_loop(
        self, loop: Call, first: int, step: int, length: int, items: int | None = None
    ) -> None:
        """Count from ``first``; with ``items``, go through the elements of that vector."""
        variable, one = self.variable(loop.args[0]), self.register(1)
        left, current = self.computed(op.MOVE, length), self.computed(op.MOVE, first)
        # An empty loop sets its variable to NULL; this root is NaN then, so the machine gives up.
        self.computed(op.SQRT, self.computed(op.SUBTRACT, length, one))
        start = self.emit(op.JUMP_UNLESS, 0, left)
        self.emit(op.MOVE if items is None else op.LOAD, variable, current, vector=items or 0)
        self.emit(op.ADD, current, current, step)
        self.emit(op.SUBTRACT, left, left, one)
        self.loop_body(loop, start, start)

    def loop_body(self, loop: Call, start: int, exit_jump: int) -> None:
        self._loops.append((start, [exit_jump]))
        self.statement(loop.args[-1])
        self.emit(op.JUMP, start)
        for jump in self._loops.pop()[1]:
            self.land(jump)
