"""What ``print`` and ``printcp`` show of a tree."""

import numpy as np

from rformula.models.rpart.fit import RpartFit
from rformula.models.rpart.tree import TABLE_COLUMNS
from rformula.printing.arrays import matrix_lines
from rformula.printing.elements import format_elements
from rformula.printing.reports.lm import omitted_text
from rformula.printing.reports.rpart.labels import LEAF, general, split_variables
from rformula.printing.style import PrintStyle
from rformula.printing.vectors import vector_lines
from rformula.syntax.deparser import SIMPLE, deparse
from rformula.values import Array, Character, Double, Vector, from_array
from rformula.values.numerics.rounding import round_significant
from rformula.values.text.collation import collate
from rformula.values.text.number_text import format_numbers

_MOST_ALIGNED_CLASSES = 4


def rounded_texts(numbers: Array, digits: int, style: PrintStyle) -> list[str]:
    """``format(signif(numbers, digits))``."""
    rounded = round_significant(
        np.array(numbers, float, ndmin=1), np.full(np.size(numbers), digits)
    )
    return format_elements(Double(rounded), style)


def call_text(fit: RpartFit) -> list[str]:
    return deparse(fit.call, 60, SIMPLE)


def size_line(fit: RpartFit) -> str:
    omitted = omitted_text(fit.frame.omitted)
    return f"n={fit.frame.size} ({omitted})" if omitted else f"n= {fit.frame.size} "


def complexity_table(fit: RpartFit) -> Vector:
    table = fit.tree.table
    return from_array(table, map(str, range(1, len(table) + 1)), TABLE_COLUMNS[: table.shape[1]])


def class_names(fit: RpartFit, nodes: Array) -> list[str]:
    levels = ["NA" if level is None else level for level in fit.class_levels or ()]
    return [levels[int(value) - 1] for value in nodes["value"].tolist()]


def outline_lines(
    fit: RpartFit, labels: list[str], spaces: int, digits: int, nsmall: int, style: PrintStyle
) -> list[str]:
    """A line for each node, indented by its depth."""
    nodes = fit.tree.nodes
    if fit.classes is None:
        legend, values = "deviance, yval", rounded_texts(nodes["value"], digits, style)
    else:
        legend, values = "loss, yval, (yprob)", _class_texts(fit, digits, nsmall, style)
    width = len(str(nodes["number"].max()))
    columns = (
        nodes["number"].tolist(),
        labels,
        nodes["size"].tolist(),
        rounded_texts(nodes["risk"], digits, style),
    )
    return [
        size_line(fit),
        "",
        f"node), split, n, {legend}",
        "      * denotes terminal node",
        "",
        *(
            f"{' ' * spaces * (number.bit_length() - 1)}{number:{width}}) {label} {size} {risk} "
            f"{value} {' ' if is_inner else '*'}"
            for number, label, size, risk, value, is_inner in zip(
                *columns, values, fit.tree.is_inner, strict=True
            )
        ),
    ]


def _class_texts(fit: RpartFit, digits: int, nsmall: int, style: PrintStyle) -> list[str]:
    probabilities = fit.node_probabilities[0]
    count, numbers = probabilities.shape[1], probabilities.ravel().tolist()
    if count <= _MOST_ALIGNED_CLASSES:
        cells = format_numbers(numbers, digits, nsmall=nsmall, scipen=style.scipen)
    else:
        cells = [general(number, 2) for number in numbers]
    return [
        f"{name} ({' '.join(cells[place * count : (place + 1) * count])})"
        for place, name in enumerate(class_names(fit, fit.tree.nodes))
    ]


def complexity_lines(fit: RpartFit, digits: int, style: PrintStyle) -> list[str]:
    used = Character.of(collate(set(split_variables(fit)) - {LEAF}))
    risk, size, rounded = fit.tree.nodes["risk"][0], fit.frame.size, style.but(digits=digits)
    total, mean = (format_elements(Double.of([x]), rounded)[0] for x in (risk, risk / size))
    return [
        "",
        "Regression tree:" if fit.classes is None else "Classification tree:",
        *call_text(fit),
        "",
        "Variables actually used in tree construction:",
        *vector_lines(used, style.but(quote=False)),
        "",
        f"Root node error: {total}/{size} = {mean}",
        "",
        size_line(fit),
        "",
        *matrix_lines(complexity_table(fit), rounded),
    ]
