"""Evaluating code with a frame's columns as variables, one group at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rformula.syntax.deparser import deparse_line
from rformula.tidy.quosures import Quosure, runnable
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Environment,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    as_character,
)
from rformula.values.environments import EMPTY_ENV
from rformula.values.frames import is_frame, take_column_rows
from rformula.values.frames.tibbles import Grouping
from rformula.values.groups.statistics import GroupedColumn

_NO_ROWS = np.empty(0, np.intp)


class _Chunks:
    """The current group's part of each column.

    The promises of a mask hold this and not the mask, which holds them: a cycle would keep whole
    columns alive until Python's collector came by.
    """

    def __init__(self, grouping: Grouping) -> None:
        self.grouping = grouping
        self.group = 0
        self.columns: dict[str, RValue] = {}
        self.summaries: dict[str, list[Array] | None] = {}
        self.used: set[str] = set()
        self.stale: list[str] = []

    def reader(self, name: str) -> Callable[[Environment], RValue]:
        def read(_: Environment) -> RValue:
            self.stale.append(name)
            self.used.add(name)
            return self.chunk(name)

        return read

    @property
    def rows(self) -> Array:
        return self.grouping.rows[self.group] if self.grouping.size else _NO_ROWS

    def chunk(self, name: str, *, unwrap: bool = True) -> RValue:
        """The current group's part of a column."""
        column = self.columns[name]
        if not self.grouping.is_grouped or not self.grouping.size:
            return column
        rows = self.rows
        if name in self.summaries:
            parts = self.summaries[name]
            rows = np.array([self.group]) if parts is None else parts[self.group]
        if unwrap and self.grouping.by_row and isinstance(column, List) and not is_frame(column):
            return column.element(rows[0])
        return take_column_rows(column, rows)


class Mask:
    """The columns as they stand, which a verb updates as it goes through its arguments."""

    def __init__(self, ctx: Context, frame: List, grouping: Grouping) -> None:
        self.ctx = ctx
        self.frame = frame
        self.grouping = grouping
        self._chunks = chunks = _Chunks(grouping)
        self.columns, self.used, self.chunk = chunks.columns, chunks.used, chunks.chunk
        self.summaries = chunks.summaries
        """The columns that hold results: the rows of each group's, or None for one row each."""
        self.current_column: str | None = None
        self.argument: tuple[str | None, Quosure] | None = None
        """The argument being computed, and ``is_in_group`` whether for one group: errors say so."""
        self.is_in_group = False
        self.warnings: list[str] = []
        """Held back until the verb ends."""
        self.grouped_columns: dict[tuple[int, bool], GroupedColumn] = {}
        """By a column's id and ``na.rm``, so that its summaries share their work."""
        self._bindings: dict[str, Any] = {}
        for name, column in frame.items():
            self.set(name, column)

    def set(self, name: str, column: RValue) -> None:
        self.columns[name] = column
        self._bindings[name] = Promise(Symbol(name), EMPTY_ENV, self._chunks.reader(name))

    def remove(self, name: str) -> None:
        self.columns.pop(name, None)
        self._bindings.pop(name, None)

    @property
    def group(self) -> int:
        return self._chunks.group

    @property
    def rows(self) -> Array:
        return self._chunks.rows

    def place(self) -> list[str]:
        """The lines that say what is being computed."""
        lines = []
        if self.argument:
            name, quosure = self.argument
            lines.append(f"ℹ In argument: `{f'{name} = ' * bool(name)}{quosure.column_name}`.")
        if lines and self.is_in_group and self.grouping.is_grouped and self.grouping.size:
            keys = ", ".join(
                f"`{name} = {self._key_text(take_column_rows(key, np.array([self.group])))}`"
                for name, key in self.grouping.key_columns().items()
            )
            number = self.group + 1
            lines.append(
                f"ℹ In row {number}." if self.grouping.by_row else f"ℹ In group {number}: {keys}."
            )
        return lines

    def warn_at_once(self, message: str) -> None:
        """The verb's own warnings are not held back with those of its arguments."""
        argument, self.argument = self.argument, None
        self.ctx.warn(message, NULL)
        self.argument = argument

    def _key_text(self, key: RValue) -> str:
        if isinstance(key, Character) and not key.is_na()[0]:
            return deparse_line(key.bare())
        return ", ".join(x or "NA" for x in as_character(self.ctx.call("format", key)).data)

    def others(self) -> List:
        """The whole columns that are not grouping variables, to select from."""
        return List.named({n: x for n, x in self.columns.items() if n not in self.grouping.names})

    def scope(self, env: Environment) -> Environment:
        data = Environment(EMPTY_ENV, self._bindings)
        data.with_attributes({"class": Character.of(["rlang_data_pronoun"])})
        outer = Environment(env).with_attributes({"class": Character.of(["rlang_ctxt_pronoun"])})
        return Environment(Environment(env, {".data": data, ".env": outer}), self._bindings)

    def _runnable(self, expr: RValue) -> RValue:
        return runnable(expr, lambda inner: Quosure(inner.expr, self.scope(inner.env)))

    def enter(self, group: int) -> None:
        self._chunks.group = group
        while self._chunks.stale:
            if (name := self._chunks.stale.pop()) in self.columns:
                self.set(name, self.columns[name])

    def evaluate(self, quosure: Quosure) -> RValue:
        """The value in the current group."""
        with self.active():
            scope = Environment(self.scope(quosure.env))
            return self.ctx.evaluate(self._runnable(quosure.expr), scope)

    def evaluate_groups(
        self, quosure: Quosure, checked: Callable[[RValue], RValue] = lambda value: value
    ) -> list[RValue]:
        """The value in each group; with no groups, that on no rows, which shows its type."""
        expr, scope = self._runnable(quosure.expr), self.scope(quosure.env)
        values, self.is_in_group = [], True
        with self.active():
            for group in range(max(self.grouping.size, 1)):
                self.enter(group)
                values.append(checked(self.ctx.evaluate(expr, Environment(scope))))
        self.enter(0)
        self.is_in_group = False
        return values

    @contextmanager
    def active(self) -> Iterator[None]:
        stack = self.ctx.state(_Masks).stack
        stack.append(self)
        try:
            yield
        finally:
            stack.pop()


@dataclass
class _Masks:
    stack: list[Mask] = field(default_factory=list)


def current_mask(ctx: Context, function: str) -> Mask:
    stack = ctx.state(_Masks).stack
    if not stack:
        raise RError(
            "Must only be used inside data-masking verbs like `mutate()`, `filter()`, and "
            "`group_by()`.",
            hint=f"{function}() needs the current group.",
        )
    return stack[-1]
