"""A linear fit's numbers as R values, named as R names them. lm and glm share these."""

from dataclasses import replace

import numpy as np

from rformula.formula.frame import ModelFrame
from rformula.formula.terms_object import terms_object
from rformula.models.linear.fit import LinearFit
from rformula.models.linear.prediction import term_shares
from rformula.values import (
    NULL,
    Array,
    Call,
    Character,
    Double,
    Integer,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_integer,
    from_array,
)
from rformula.values.attributes import dimnames_of
from rformula.values.frames import row_count, take_column_rows
from rformula.values.indexing.extraction import take_data
from rformula.values.matrices.householder import Householder
from rformula.values.records import Field, Setter


def labelled(values: Array, rows: Character | None, columns: RValue | None = None) -> Vector:
    """A named vector, or a matrix with these row and column names."""
    vector = from_array(values)
    if values.ndim == 1:
        return vector.with_attr("names", rows if len(values) else None)
    labels = [names if names and len(names) else NULL for names in (rows, columns)]
    return vector.with_attr("dimnames", List.of(labels))


def response_labels(fit: LinearFit) -> Character | None:
    """The column names of a matrix response."""
    return [*dimnames_of(fit.frame.table.data[0]), None, None][1]


def by_row(fit: LinearFit, values: Array) -> Vector:
    """Values for the rows of the fit's frame, under their names."""
    return labelled(values, fit.frame.row_labels, response_labels(fit))


def by_coefficient(fit: LinearFit, values: Array) -> Vector:
    return labelled(values, Character.of(fit.coefficient_names), response_labels(fit))


def padded(omitted: RValue | None, values: RValue) -> RValue:
    """``naresid``: with NA put back at the rows that ``na.exclude`` dropped."""
    if omitted is None or not omitted.inherits("exclude") or not isinstance(values, Vector):
        return values
    gaps = as_integer(omitted)
    positions = np.full(row_count(values) + len(gaps), -1)
    if not ((gaps.data > 0) & (gaps.data <= len(positions))).all():
        raise RError("the rows that the NA action dropped are not among those of 'x'")
    positions[np.delete(np.arange(len(positions)), gaps.data - 1)] = np.arange(row_count(values))
    result = take_column_rows(values, positions)
    labels = dimnames_of(values) or [values.names_vector]
    if labels[0] is None:
        return result
    names = take_data(labels[0], positions)
    names[gaps.data - 1] = gaps.names or ""
    if len(labels) == 1:
        return result.with_attr("names", Character(names))
    return result.with_attr("dimnames", List.of([Character(names), labels[1] or NULL]))


def partial_residuals(fit: LinearFit, working: Array) -> RValue:
    """Each term's share of the linear predictor, plus the residuals."""
    shares, terms = term_shares(fit, fit.design()), Character.of(fit.terms.labels)
    table = labelled(shares.values + working[:, None], fit.frame.row_labels, terms)
    whole = padded(fit.frame.omitted, table)
    return whole.with_attr("constant", Double.of([shares.constant])) if whole is table else whole


def solved_row_labels(fit: LinearFit) -> Character:
    weights, labels = fit.solve_weights, fit.frame.row_labels
    return labels if weights is None else Character(labels.data[weights != 0])


def qr_object(
    factors: Householder, rows: Character | None, columns: Character | None, tolerance: float
) -> List:
    packed = from_array(factors.packed)
    if rows or columns:
        packed = labelled(factors.packed, rows, columns and Character(columns.data[factors.pivot]))
    fields = {
        "qr": packed,
        "qraux": from_array(factors.qraux),
        "pivot": from_array(factors.pivot + 1),
        "tol": from_array(np.array([tolerance])),
        "rank": Integer.of([factors.rank]),
    }
    return List.named(fields, ["qr"])


def qr_field(fit: LinearFit, factors: Householder, tolerance: float) -> List:
    names = Character.of(fit.coefficient_names)
    parts = qr_object(factors, solved_row_labels(fit), names, tolerance)
    packed = parts.element(0).with_attr("assign", Integer.of(fit.coding.assign))
    packed = packed.with_attr("contrasts", contrasts_field(fit))
    return List.of([packed, *parts.data[1:]]).with_attributes(parts.attributes)


def effects_field(fit: LinearFit, effects: Array) -> Vector:
    names = Character.of(fit.kept_names + [""] * (len(effects) - fit.rank))
    return labelled(effects, names, response_labels(fit))


def contrasts_field(fit: LinearFit) -> RValue:
    return List.named(fit.coding.contrasts) if fit.coding.contrasts else NULL


def levels_field(frame: ModelFrame) -> List:
    return List.named({name: Character.of(levels) for name, levels in frame.levels.items()})


def shared_fields(fit: LinearFit) -> dict[str, Field]:
    """By name, in no order. Those that R would leave out of this fit are absent."""
    frame = fit.frame
    took_no_step = fit.path is not None and row_count(fit.path) == 1
    fields: dict[str, Field | None] = {
        "coefficients": lambda: by_coefficient(fit, fit.coefficients),
        "rank": lambda: fit.rank,
        "assign": lambda: fit.coding.assign,
        "df.residual": lambda: fit.df_residual,
        "na.action": frame.omitted,
        "offset": None if frame.offset is None else lambda: frame.offset,
        "contrasts": (lambda: contrasts_field(fit)) if fit.coding.contrasts else None,
        "xlevels": (lambda: levels_field(frame))
        if len(fit.terms.variables) > fit.terms.has_response
        else None,
        "call": fit.call,
        "terms": lambda: terms_object(fit.terms),
        "model": frame.as_r,
        "x": lambda: fit.coding.as_r(frame),
        "formula": (lambda: terms_object(fit.terms)) if took_no_step else None,
        "anova": fit.path,
    }
    return {name: field for name, field in fields.items() if field is not None}


def _with_coefficients(fit: LinearFit, value: RValue) -> LinearFit:
    numbers = as_double(value)
    if len(numbers) != fit.coefficients.size:
        raise RError(f"the model has {fit.coefficients.size} coefficients, not {len(numbers)}")
    names = (dimnames_of(numbers) or [numbers.names_vector])[0]
    coding = fit.coding if names is None else replace(fit.coding, column_names=(*names.data,))
    values = numbers.data.reshape(fit.coefficients.shape, order="F")
    return replace(fit, coefficients=values, coding=coding)


def _with_call(fit: LinearFit, value: RValue) -> LinearFit:
    if not isinstance(value, Call):
        raise RError("the field 'call' of a model must be a call")
    return replace(fit, call=value)


def _without_model(fit: LinearFit, value: RValue) -> LinearFit:
    if value is not NULL:
        raise UnsupportedError("rformula cannot replace the field 'model' of a fit")
    return fit


SETTERS: dict[str, Setter] = {
    "coefficients": _with_coefficients,
    "call": _with_call,
    "model": _without_model,
    "anova": lambda fit, value: replace(fit, path=None if value is NULL else value),
}
