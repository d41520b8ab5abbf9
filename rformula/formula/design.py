"""The design matrix, with R's coding of factors and R's column names.

    coding = learn_coding(ctx, frame)        # small: keep this in the fit
    x = coding.matrix(frame)                 # or of `schema.new_frame(...)`

A factor in a term gets contrasts if the term without it is empty or contained in an earlier
term, and otherwise a column for each level. Without an intercept, so does the first factor of
all. In an interaction the first variable varies fastest.
"""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rformula.formula.contrasts import (
    Contrast,
    contrast_attribute,
    default_family,
    find_contrast,
    require_two_levels,
)
from rformula.formula.frame import ModelFrame
from rformula.values import (
    NA_REAL,
    NULL,
    Array,
    Character,
    Context,
    Double,
    Integer,
    List,
    Logical,
    Number,
    RError,
    RValue,
    Vector,
    as_double,
    from_array,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import codes_of, is_factor, levels_of

_LOGICAL_LEVELS = ("FALSE", "TRUE")
MAX_CELLS = 2**34
"""128 GiB. Beyond this a design comes from a mistake, such as an identifier in an interaction."""


class Part(NamedTuple):
    """One variable within one term."""

    name: str
    suffixes: Sequence[str]
    """For each of its columns, what follows the variable's label."""
    is_factor: bool = False
    contrast: Array | None = None
    """None for a factor with a column for each level."""


@dataclass(frozen=True, eq=False)
class Coding:
    """How a model frame becomes a design matrix."""

    intercept: bool
    parts: tuple[tuple[Part, ...], ...]
    """For each term."""
    column_names: tuple[str, ...]
    assign: Array
    """For each column the one-based number of its term, with 0 for the intercept."""
    contrasts: Mapping[str, RValue]
    """R's ``contrasts`` attribute: for each factor a function's name, or a matrix."""

    def matrix(self, frame: ModelFrame) -> Array:
        """A new float64 array in Fortran order. A missing value gives NA in its columns."""
        design = np.empty((frame.size, len(self.column_names)), order="F")
        columns = iter(design.T)
        if self.intercept:
            next(columns)[:] = 1
        for parts in filter(None, self.parts):
            for values in _products(frame, parts):
                next(columns)[:] = values
        return design

    def as_r(self, frame: ModelFrame) -> Vector:
        """What ``model.matrix`` gives."""
        labels = List.of(
            [frame.row_labels if frame.size else NULL, Character.of(self.column_names)]
        )
        matrix = from_array(self.matrix(frame)).with_attr("dimnames", labels)
        matrix = matrix.with_attr("assign", Integer.of(self.assign))
        return matrix.with_attr("contrasts", List.named(self.contrasts) if self.contrasts else None)


def _products(frame: ModelFrame, parts: Sequence[Part]) -> Iterator[Array]:
    if len(parts) == 1:
        yield from _part_columns(frame, parts[0])
        return
    for slow in _part_columns(frame, parts[-1]):
        for fast in _products(frame, parts[:-1]):
            yield fast * slow


def _part_columns(frame: ModelFrame, part: Part) -> Iterator[Array]:
    column, width = frame.columns[part.name], len(part.suffixes)
    if not part.is_factor:
        yield from as_double(column).data.reshape(width, frame.size)
        return
    if isinstance(column, Logical):
        codes = np.where(column.is_na(), -1, column.data).astype(np.intp)
    else:
        codes = codes_of(frame.factor(part.name)).astype(np.intp)
    if part.contrast is None:
        is_missing = codes < 0
        yield from (np.where(is_missing, NA_REAL, codes == place) for place in range(width))
    else:
        by_level = np.full((width, len(part.contrast) + 1), NA_REAL)
        by_level[:, :-1] = part.contrast.T
        yield from (values.take(codes) for values in by_level)


def learn_coding(
    ctx: Context,
    frame: ModelFrame,
    contrasts: Mapping[str, RValue] | None = None,
    *,
    intercept: bool | None = None,
) -> Coding:
    """``contrasts`` is R's argument of that name; ``intercept`` overrides the formula's."""
    terms = frame.terms
    intercept = terms.intercept if intercept is None else intercept
    levels = _factor_levels(frame)
    choices = _contrast_choices(ctx, frame, levels, contrasts or {})
    found: dict[str, Contrast] = {}
    needs_baseline = not intercept
    all_parts, names, assign = [], ["(Intercept)"] * intercept, [0] * intercept
    for place, (term, margins) in enumerate(zip(terms.terms, terms.has_margin, strict=True), 1):
        if terms.has_response and term == (0,):
            ctx.warn("the response appeared on the right-hand side and was dropped")
            ctx.warn(f"problem with term {place} in model.matrix: no columns are assigned")
            term = ()
        parts = []
        for number, has_margin in zip(term, margins, strict=False):
            name = terms.variable_names[number]
            if name not in levels:
                parts.append(Part(name, _numeric_suffixes(name, frame.columns[name])))
            elif needs_baseline or not has_margin:
                parts.append(Part(name, levels[name], True))
                needs_baseline = False
            else:
                if name not in found:
                    found[name] = find_contrast(ctx, choices[name], levels[name])
                matrix, suffixes = found[name]
                parts.append(Part(name, suffixes or _numbers(matrix.shape[1]), True, matrix))
        _check_size(frame, parts, len(names), terms.labels[place - 1])
        new_names = _column_names([terms.variable_labels[number] for number in term], parts)
        all_parts.append(tuple(parts))
        names += new_names
        assign += [place] * len(new_names)
    return Coding(intercept, tuple(all_parts), tuple(names), np.array(assign, np.int32), choices)


def _factor_levels(frame: ModelFrame) -> dict[str, Sequence[str]]:
    levels: dict[str, Sequence[str]] = {}
    used = frame.terms.predictor_names
    for number, name in enumerate(frame.terms.variable_names):
        if number == 0 and frame.terms.has_response and name not in used:
            continue
        column = frame.columns[name]
        if isinstance(column, Double):
            continue
        if isinstance(column, Logical):
            levels[name] = _LOGICAL_LEVELS
        elif isinstance(column, Character) or is_factor(column):
            levels[name] = ["NA" if x is None else x for x in levels_of(frame.factor(name))]
        if name in levels and len(column) != frame.size:
            raise RError(f"the matrix '{name}' must be numeric to be part of a model")
    return levels


def _contrast_choices(
    ctx: Context,
    frame: ModelFrame,
    levels: Mapping[str, Sequence[str]],
    given: Mapping[str, RValue],
) -> dict[str, RValue]:
    for name in given:
        if name not in frame.columns:
            ctx.warn(f"variable '{name}' is absent, its contrast will be ignored")
        elif name not in levels:
            raise RError("contrasts apply only to factors", hint=f"'{name}' is not a factor.")
    choices: dict[str, RValue] = {}
    for name, its_levels in levels.items():
        require_two_levels(its_levels, name, frame.why_empty)
        column = frame.columns[name]
        if name in given:
            dim = given[name].attr("dim")
            width = int(dim.data[1]) if isinstance(dim, Integer) and len(dim) == 2 else None
            choices[name] = contrast_attribute(ctx, given[name], its_levels, width)
        else:
            ordered = column.inherits("ordered")
            choices[name] = column.attr("contrasts") or default_family(ctx, ordered)
    return choices


def _numbers(count: int) -> list[str]:
    return [str(number + 1) for number in range(count)]


def _numeric_suffixes(name: str, column: Vector) -> Sequence[str]:
    if not isinstance(column, Number):
        raise RError(
            f"variables of type '{column.type_name}' are invalid in model matrices",
            hint=f"The variable is '{name}'.",
        )
    dim = column.dim or ()
    if len(dim) < 2 or dim[1] == 1:
        return ("",)
    labels = dimnames_of(column)[1]
    return _numbers(dim[1]) if labels is None else labels.to_list()


def _check_size(frame: ModelFrame, parts: Sequence[Part], earlier: int, label: str) -> None:
    width = math.prod([len(part.suffixes) for part in parts])
    if (earlier + width) * max(frame.size, 1000) > MAX_CELLS:
        raise RError(
            f"cannot allocate a model matrix of {frame.size} rows and {earlier + width} columns",
            hint=f"The term '{label}' alone has {width} columns.",
        )


def _column_names(labels: Sequence[str], parts: Sequence[Part]) -> list[str]:
    pieces = [
        [f"{label}{suffix}" for suffix in part.suffixes]
        for label, part in zip(labels, parts, strict=True)
    ]
    if len(pieces) < 2:
        return pieces[0] if pieces else []
    return [":".join(reversed(chosen)) for chosen in itertools.product(*reversed(pieces))]
