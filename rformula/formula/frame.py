"""The model frame: a formula's variables, evaluated, on the rows that the model uses.

    frame = model_frame(ctx, spec.formula, data, spec.row_arguments, na_action="na.omit")
    frame.response, frame.weights, frame.predictors     # to learn from
    schema = frame.schema                               # small: keep this in the fit
    new = schema.new_frame(ctx, new_data)               # the same variables and levels

Variables are evaluated on all rows. ``subset`` comes next, then the NA action, and unused
levels are dropped last.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeGuard

import numpy as np

from rformula.formula.levels import check_classes, with_levels, without_unused_levels
from rformula.formula.terms import Terms
from rformula.formula.terms_object import terms_object, terms_of
from rformula.formula.variables import (
    Scope,
    column_names,
    data_class,
    prediction_call,
    usable_data,
    variable_table,
)
from rformula.values import (
    NULL,
    Array,
    Builtin,
    Call,
    Character,
    Context,
    Double,
    Function,
    Integer,
    List,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
)
from rformula.values.factors import as_factor, is_factor, levels_of
from rformula.values.frames import (
    incomplete_rows,
    is_frame,
    row_count,
    row_labels,
    row_names,
    take_rows,
)
from rformula.values.indexing.extraction import take_data
from rformula.values.indexing.subscripts import select

NaAction = RValue | str | None
"""An R function or its name. None is ``getOption("na.action")``, and NULL is no action."""

Levels = Mapping[str, tuple[str, ...]]


@dataclass(frozen=True, eq=False)
class ModelFrame:
    terms: Terms
    table: List
    """An R data frame: a column for each variable, then "(weights)" and the like."""
    omitted: RValue | None = None
    """R's ``na.action`` attribute: the named, one-based places of the rows that were dropped."""
    why_empty: str | None = None
    """If the NA action left no row, the variables that are to blame."""

    @cached_property
    def size(self) -> int:
        return row_count(self.table)

    @cached_property
    def columns(self) -> dict[str, Vector]:
        """By name. Character and logical variables are still as they were evaluated."""
        return dict(zip(self.table.names or (), self.table.data.tolist(), strict=True))

    @property
    def response(self) -> Vector | None:
        return self.table.data[0] if self.terms.has_response else None

    @property
    def predictors(self) -> dict[str, Vector]:
        """The variables that some term uses: not offsets, nor those taken out with minus."""
        return {name: self.columns[name] for name in self.terms.predictor_names}

    @cached_property
    def weights(self) -> Array | None:
        weights = self.columns.get("(weights)")
        if weights is not None and (
            is_factor(weights) or not isinstance(weights, Double | Integer)
        ):
            raise RError("'weights' must be a numeric vector")
        if weights is not None and len(weights) != self.size:
            raise RError("incompatible dimensions", hint="The weights have several columns.")
        return None if weights is None else as_double(weights).data

    @cached_property
    def offset(self) -> Array | None:
        """The sum of the ``offset`` argument and the formula's offsets."""
        if not self.terms.offsets and "(offset)" not in self.columns:
            return None
        names = ["(offset)", *(self.terms.variable_names[n] for n in self.terms.offsets)]
        parts = [self.columns[name] for name in names if name in self.columns]
        if any(is_factor(part) or isinstance(part, Character) for part in parts):
            raise RError("'offset' must be numeric")
        return np.asarray(np.add.reduce([as_double(part).data for part in parts]))

    @cached_property
    def row_labels(self) -> Character:
        """The row names as text. Slow for many rows, so ask only when they are to be shown."""
        return row_labels(self.table)

    @cached_property
    def levels(self) -> Levels:
        """R's xlevels: those of each factor or character variable but the response."""
        names = self.terms.variable_names[self.terms.has_response :]
        return {
            name: tuple(levels_of(self.factor(name)))
            for name in names
            if isinstance(self.columns[name], Character) or is_factor(self.columns[name])
        }

    def factor(self, name: str) -> Integer:
        """A factor or character variable as a factor."""
        if name not in self._factors:
            self._factors[name] = as_factor(self.columns[name])
        return self._factors[name]

    @cached_property
    def _factors(self) -> dict[str, Integer]:
        return {}

    @property
    def schema(self) -> "FrameSchema":
        return FrameSchema(self.terms, self.levels)

    def without_rows(self, dropped: Array, classes: Iterable[str] = ("omit",)) -> "ModelFrame":
        """Drop the rows of a mask as an NA action does, noting them in ``omitted``."""
        if not np.count_nonzero(dropped):
            return self
        places, names = np.flatnonzero(dropped), row_names(self.table)
        labels = as_character(names.like(take_data(names, places)))
        omitted = Integer(
            (places + 1).astype(np.int32), {"names": labels, "class": Character.of(classes)}
        )
        table = take_rows(self.table, np.flatnonzero(~dropped))
        why_empty = missing_values_hint(self) if len(places) == self.size else None
        return ModelFrame(self.terms, table, omitted, why_empty)

    def as_r(self) -> List:
        """What ``model.frame`` gives."""
        table = self.table.with_attr("terms", terms_object(self.terms))
        return table.with_attr("na.action", self.omitted)

    @classmethod
    def from_r(cls, table: List) -> "ModelFrame":
        terms = table.attr("terms")
        if not isinstance(terms, Call) or not is_frame(table) or table.names is None:
            raise RError("the data is not a model frame: it has no 'terms' attribute")
        return cls(terms_of(terms), table, table.attr("na.action"))


@dataclass(frozen=True, eq=False)
class FrameSchema:
    """What a fit must remember to treat new data as it treated its own."""

    terms: Terms
    levels: Levels

    def new_frame(
        self,
        ctx: Context,
        data: RValue | None,
        na_action: NaAction = "na.pass",
        row_arguments: Mapping[str, RValue] | None = None,
        *,
        check_types: bool = True,
    ) -> ModelFrame:
        """The predictors on new rows. Character ones become factors with the training levels."""
        terms = self.terms.without_response()
        frame = model_frame(ctx, terms, data, row_arguments, na_action, levels=self.levels)
        if check_types and terms.data_classes:
            check_classes(terms.data_classes, frame.columns)
        return frame


def model_frame(
    ctx: Context,
    formula: Call | Terms,
    data: RValue | None = None,
    row_arguments: Mapping[str, RValue] | None = None,
    na_action: NaAction = None,
    *,
    drop_unused_levels: bool = False,
    levels: Levels | None = None,
) -> ModelFrame:
    """Evaluate a formula, or a terms object, in the data and then in its own environment.

    row_arguments: unevaluated. "subset" selects rows; any other, such as "weights", becomes
        the column "(weights)".
    levels: for new data, the levels that these variables must take.
    """
    source = usable_data(ctx, data)
    if _is_model_frame_of(source, formula) and not row_arguments and levels is None:
        return ModelFrame.from_r(source)
    terms = formula if isinstance(formula, Terms) else terms_of(formula, column_names(source))
    scope = Scope(ctx, source, terms.environment)
    exprs = terms.prediction_variables or terms.variables
    columns = dict(zip(terms.variable_names, map(scope.variable, exprs, terms.variable_names)))  # noqa: B905
    if terms.prediction_variables is None:
        learned = (prediction_call(ctx, *pair) for pair in zip(exprs, columns.values()))  # noqa: B905
        terms = terms.noting(prediction_variables=tuple(learned))
    extras = {name: scope.evaluate(expr) for name, expr in (row_arguments or {}).items()}
    subset = extras.pop("subset", NULL)
    columns |= {f"({name})": value for name, value in extras.items() if value is not NULL}

    table = variable_table(ctx, columns, source, terms.has_response, is_new=levels is not None)
    if subset is not NULL:
        labels = row_labels(table) if isinstance(subset, Character) else None
        table = take_rows(table, select(subset, row_count(table), labels).positions)
    own_action = source and source.attr("na.action")
    if na_action is None and isinstance(own_action, Character | Function):
        na_action = own_action
    frame = _apply_na_action(ctx, ModelFrame(terms, table), na_action)
    columns = {**frame.columns}
    if levels:
        columns = with_levels(ctx, columns, levels)
    elif drop_unused_levels:
        columns = without_unused_levels(ctx, columns)
    terms = terms.noting(data_classes={name: data_class(x) for name, x in columns.items()})
    table = List(List.of(columns.values()).data, frame.table.attributes)
    return ModelFrame(terms, table, frame.omitted, frame.why_empty)


def _is_model_frame_of(data: RValue | None, formula: object) -> TypeGuard[List]:
    """Whether the data is the very frame that these terms came with, so that it needs no work."""
    return isinstance(data, List) and data.attr("terms") is formula


def _apply_na_action(ctx: Context, frame: ModelFrame, action: NaAction) -> ModelFrame:
    if action is None:
        action = ctx.options.get("na.action", "na.fail")
    if isinstance(action, Character) and len(action):
        action = str(action.data[0])
    name = action.name if isinstance(action, Builtin) else action
    if name == "na.pass" or action is NULL:
        return frame
    if name in ("na.omit", "na.exclude", "na.fail"):
        incomplete = incomplete_rows(frame.table.data, frame.size)
        if name == "na.fail" and incomplete.any():
            raise RError("missing values in object", hint=missing_values_hint(frame))
        return frame.without_rows(incomplete, [str(name).removeprefix("na.")])
    function = ctx.global_env.lookup(action) or action if isinstance(action, str) else action
    table = ctx.call(function, frame.as_r())
    if not is_frame(table) or len(table) != len(frame.table):
        raise RError("invalid result from na.action")
    bare = table.with_attr("terms", None).with_attr("na.action", None)
    return ModelFrame(frame.terms, bare, table.attr("na.action"))


def missing_values_hint(frame: ModelFrame) -> str:
    """Which variables have missing values, the worst first."""
    counts = {
        name: int(incomplete_rows([column], frame.size).sum())
        for name, column in frame.columns.items()
    }
    worst = sorted(filter(counts.__getitem__, counts), key=lambda name: -counts[name])[:5]
    listed = ", ".join(f"'{name}' in {counts[name]}" for name in worst)
    return f"Of {frame.size} rows, values are missing for {listed}." if worst else "It has no rows."
