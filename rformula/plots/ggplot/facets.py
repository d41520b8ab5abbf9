"""Which panels there are, where they lie, and which rows of a layer go in each."""

import itertools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from rformula.plots.ggplot.mappings import evaluate
from rformula.plots.ggplot.spec import ArrangedFacet, Facet, Mappings
from rformula.plots.labels import labels_of
from rformula.plots.page import Label
from rformula.values import (
    Array,
    Character,
    Context,
    List,
    RError,
    RValue,
    Vector,
    as_character,
    as_list,
)
from rformula.values.factors import as_factor, is_factor, levels_of
from rformula.values.frames import column_names, make_frame, row_count, take_column_rows
from rformula.values.groups.grouping import group_rows
from rformula.values.language import symbols_in

Key = tuple[str | None, ...]
_MOST_PANELS = 2_500
_ALL = "(all)"


class Cell(NamedTuple):
    row: int
    column: int
    values: dict[str, str | None]
    x_scale: int = 0
    y_scale: int = 0
    top: tuple[Label, ...] = ()
    right: tuple[Label, ...] = ()


class Panels:
    def __init__(self, ctx: Context, facet: Facet, frames: Sequence[List]) -> None:
        """``frames`` are the plot's data and each layer's."""
        self.ctx, self.facet = ctx, ArrangedFacet(**vars(facet))
        variables = {**facet.rows, **facet.columns}
        known = {name for frame in frames for name in column_names(frame)}
        distinct = {id(frame): frame for frame in frames}
        self._values = {key: self._evaluated(variables, x, known) for key, x in distinct.items()}
        self.cells = self._grid() if facet.kind == "grid" else self._wrapped()

    def _evaluated(self, variables: Mappings, frame: List, known: set[str]) -> dict[str, Vector]:
        """A variable that only other layers' data can give is left out."""
        elsewhere, count = known - set(column_names(frame)), row_count(frame)
        found: dict[str, Any] = {}
        for name, quosure in variables.items():
            used = set(symbols_in(quosure.expr))
            is_unknown = used == {name} and name not in known and not quosure.env.holder(name)
            if count and not used & elsewhere and not is_unknown:
                value = evaluate(self.ctx, quosure, dict(frame.items()))
                if isinstance(value, Vector) and len(value) in (1, count):
                    found[name] = take_column_rows(value, np.arange(count) % len(value))
        return found

    def _keys(self, names: Sequence[str]) -> list[Key]:
        if not names:
            return [()]
        complete = [x for x in self._values.values() if all(name in x for name in names)]
        if not complete:
            listed = " and ".join(f"`{name}`" for name in names)
            raise RError(f"At least one layer must contain all faceting variables: {listed}")
        orders = [self._levels([values[name] for values in complete]) for name in names]
        keys = {key for values in complete for key in self._distinct(values, names)[0]}
        if not self.facet.drop:
            _limited(range(math.prod(map(len, orders))))
            keys.update(itertools.product(*orders))
        for place in (n for n, name in enumerate(names) if name in self.facet.margins):
            keys.update([(*key[:place], *[_ALL] * (len(names) - place)) for key in keys])
        ranks = [
            {level: rank for rank, level in enumerate([*order, None, _ALL])} for order in orders
        ]
        return sorted(keys, key=lambda key: [rank[x] for rank, x in zip(ranks, key, strict=True)])

    def _levels(self, columns: list[Vector]) -> list[str]:
        if any(map(is_factor, columns)):
            return list(dict.fromkeys(x for c in columns for x in levels_of(as_factor(c))))
        return levels_of(self.ctx.call("factor", self.ctx.call("c", *columns)))

    def _distinct(self, values: dict[str, Vector], names: Sequence[str]) -> tuple[list[Key], Array]:
        groups = group_rows([values[name] for name in names])
        firsts = [take_column_rows(values[name], groups.first) for name in names]
        texts = [as_character(self.ctx.call("as.character", first)).to_list() for first in firsts]
        return list(zip(*texts, strict=True)), groups.codes

    def _strips(
        self, names: Sequence[str], keys: Sequence[Key], side: str = "cols"
    ) -> list[tuple[Label, ...]]:
        lines: RValue = make_frame(
            {name: Character.of(key[place] for key in keys) for place, name in enumerate(names)}
        )
        if self.facet.labeller is not None and names:
            lines = self.ctx.call(
                self.facet.labeller, lines.with_attr("type", Character.of([side]))
            )
        texts = [labels_of(self.ctx, line) for line in as_list(lines).data]
        if any(len(line) != len(keys) for line in texts):
            raise RError("A labeller must give one label for each panel.")
        return [
            tuple("NA" if line[place] is None else line[place] or "" for line in texts)
            for place in range(len(keys))
        ]

    def _wrapped(self) -> list[Cell]:
        facet, names = self.facet, list(self.facet.columns)
        keys = _limited(self._keys(names))
        rows, columns = wrapped_shape(len(keys), facet.nrow, facet.ncol)

        def spot(place: int) -> tuple[int, int]:
            if facet.by_column:
                column, row = divmod(place, rows)
                return row, column if facet.is_table else (len(keys) - 1) // rows - column
            row, column = divmod(place, columns)
            return row if facet.is_table else (len(keys) - 1) // columns - row, column

        return [
            Cell(
                *spot(place),
                dict(zip(names, key, strict=True)),
                place * ("x" in facet.free),
                place * ("y" in facet.free),
                strip,
            )
            for place, (key, strip) in enumerate(zip(keys, self._strips(names, keys), strict=True))
        ]

    def _grid(self) -> list[Cell]:
        facet = self.facet
        down, across = self._keys(list(facet.rows)), self._keys(list(facet.columns))
        _limited(range(len(down) * len(across)))
        down = down if facet.is_table else down[::-1]
        right = self._strips(list(facet.rows), down, "rows")
        top = self._strips(list(facet.columns), across)
        return [
            Cell(
                row,
                column,
                dict(zip([*facet.rows, *facet.columns], down[row] + across[column], strict=True)),
                column * ("x" in facet.free),
                row * ("y" in facet.free),
                top[column],
                right[row],
            )
            for row, column in np.ndindex(len(down), len(across))
        ]

    def assign(self, frame: List) -> tuple[Array | None, Array]:
        """Rows (None for all) and their panels. Without a variable, a row is in every panel."""
        values, count = self._values[id(frame)], row_count(frame)
        if len(self.cells) == 1 and not values:
            return None, np.zeros(count, int)
        keys, codes = (
            self._distinct(values, list(values)) if values else ([()], np.zeros(count, int))
        )
        homes: dict[Key, list[int]] = {}
        for panel, cell in enumerate(self.cells):
            homes.setdefault(tuple(cell.values[name] for name in values), []).append(panel)

        def homes_of(key: Key) -> list[int]:
            options = ([x, _ALL] if self.facet.margins and x != _ALL else [x] for x in key)
            return [panel for x in itertools.product(*options) for panel in homes.get(x, [])]

        choices = itertools.zip_longest(*map(homes_of, keys), fillvalue=-1)
        panels = np.concatenate([np.array(choice)[codes] for choice in choices] or [codes[:0]])
        if len(panels) == count and (panels >= 0).all():
            return None, panels
        return np.flatnonzero(panels >= 0) % count, panels[panels >= 0]


def _limited(panels: Sequence[Any]) -> Sequence[Any]:
    if len(panels) > _MOST_PANELS:
        raise RError(f"{len(panels)} panels are more than the {_MOST_PANELS} that can be drawn")
    return panels


def wrapped_shape(count: int, nrow: int | None, ncol: int | None) -> tuple[int, int]:
    if any(side is not None and side < 1 for side in (nrow, ncol)):
        raise RError("`nrow` and `ncol` must be whole numbers larger than or equal to 1.")
    if nrow is None and ncol is None:
        nrow = 1 if count <= 3 else 2 if count <= 6 else 3 if count <= 12 else None
        ncol = None if nrow else math.ceil(math.sqrt(count))
    rows = nrow or math.ceil(count / (ncol or 1))
    columns = ncol or math.ceil(count / rows)
    if rows * columns < count:
        raise RError(
            f"Need {count} panels, but together `nrow` and `ncol` only provide {rows * columns}."
        )
    return rows, columns
