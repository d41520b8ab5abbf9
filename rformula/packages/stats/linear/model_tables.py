"""``model.tables``: the means or effects of an aov fit, term by term."""

from typing import Literal

import numpy as np

from rformula.models.lm.fit import LmFit
from rformula.models.lm.tukey import cell_means, factor_terms
from rformula.runtime.binding import r_function
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    Integer,
    List,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
    as_list,
    from_array,
    to_value,
)
from rformula.values.attributes import dimnames_of

_GRAND_MEAN = "Grand mean"


@r_function("model.tables")
def model_tables(
    ctx: Context, x: LmFit, type: Literal["effects", "means"] = "effects", se: bool = False
) -> List:
    x.require_one_response("model.tables")
    places = factor_terms(x)
    if x.frame.weights is not None or len(places) != len(x.terms.terms) or not places:
        raise UnsupportedError("rformula's model.tables() takes unweighted fits of factors alone")
    _, means, sizes = cell_means(x, places[0])
    grand = to_value(float(np.nansum(means * sizes) / sizes.sum()))
    tables: dict[str, RValue] = {_GRAND_MEAN: grand} if type == "means" else {}
    counts: dict[str, Double] = {}
    for place in places:
        _, means, sizes = cell_means(x, place, with_margins=type == "means")
        names = [x.terms.variable_names[number] for number in x.terms.terms[place]]
        levels = List.of([Character.of(x.frame.levels[name]) for name in names], names)
        shape: dict[str, RValue] = {"dim": Integer.of(map(len, levels.data)), "dimnames": levels}
        tables[x.terms.labels[place]] = Double(means, {**shape, "class": to_value("mtable")})
        counts[x.terms.labels[place]] = Double(sizes.astype(float), shape)
    fields: dict[str, RValue] = {"tables": List.named(tables), "n": List.named(counts)}
    if all(np.ptp(sizes.data) == 0 for sizes in counts.values()):
        fields["n"] = each = Integer.of([int(sizes.data[0]) for sizes in counts.values()], counts)
        if se:  # of an effect, or of the difference between two means
            errors = Double.of(np.sqrt((1 + (type == "means")) * x.dispersion / each.data), counts)
            fields["se"] = errors.with_attr("type", to_value(type)).with_attr(
                "class", to_value("mtable")
            )
    elif se:
        ctx.message("Design is unbalanced - use se.contrast() for se's")
    result = List.named(fields)
    result = result.with_attr("type", to_value(type))
    return result.with_attr("class", Character.of(["tables_aov", "list.of"]))


@r_function("print.tables_aov", visibility="invisible")
def print_model_tables(ctx: Context, x: List, digits: int = 4) -> RValue:
    if len(x) < 2:
        raise RError("'x' is not a result of model.tables()")
    ctx.write(f"Tables of {as_character(x.attr('type') or NULL).data[0]}\n")
    counts = x.element(1)
    for name, table in as_list(x.element(0)).items():
        if name == _GRAND_MEAN:
            ctx.write(f"{name}\n")
            ctx.call("print", as_double(table).with_names([""]))
            continue
        ctx.write(f"\n {name} \n")
        table = as_double(ctx.call("zapsmall", table.with_attr("class", None), 7))
        sizes = counts.get(name) if isinstance(counts, List) else None
        if sizes is None:
            _print_table(ctx, table, digits)
        else:
            _print_with_counts(ctx, table, as_double(sizes), digits)
    if (errors := x.get("se")) is not None:
        is_means = as_character(errors.attr("type") or NULL).to_list() == ["means"]
        ctx.write(f"\nStandard errors {'for differences of means' if is_means else 'of effects'}\n")
        texts = ctx.call("format", as_double(errors).bare(), digits=digits)
        rows = ctx.call("rbind", texts, **{"replic.": ctx.call("format", counts)})
        ctx.call("print", rows, quote=False, right=True)
    return x


def _print_table(ctx: Context, table: Double, digits: int) -> None:
    rounded = ctx.call("zapsmall", table, digits)
    is_flat = len(table.dim or ()) == 1
    ctx.call("print", rounded if is_flat else ctx.call("format", rounded), quote=False)


def _print_with_counts(ctx: Context, table: Double, sizes: Double, digits: int) -> None:
    """Under each row of values comes a row of the cells' sizes."""
    first, *others = dimnames_of(table)
    if not others:
        both = from_array(
            np.stack([table.data, sizes.data]), ["", "rep"], first.data if first else None
        )
        ctx.call("print", both, digits=digits)
        return
    rows = Character.of(
        [text for level in as_character(first or NULL).data for text in (level, "rep")]
    )
    labels = List.of(
        [rows, *(x or NULL for x in others)], as_list(table.attr("dimnames") or NULL).names
    )
    values = np.column_stack([table.data, sizes.data]).ravel()
    shape: dict[str, RValue] = {"dim": Integer.of(map(len, labels.data)), "dimnames": labels}
    _print_table(ctx, Double(values, shape), digits)
