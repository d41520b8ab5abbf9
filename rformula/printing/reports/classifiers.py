"""The reports of naive Bayes and of discriminant analysis."""

from typing import Any

import numpy as np

from rformula.printing.text import lines_text
from rformula.syntax.deparser import deparse
from rformula.values import Call, Context, Double, List, from_array


def show_naive_bayes(ctx: Context, model: List) -> None:
    fields: dict[str, Any] = dict(model.items())
    ctx.write("\nNaive Bayes Classifier for Discrete Predictors\n\nCall:\n")
    ctx.call("print", fields["call"])
    ctx.write("\nA-priori probabilities:\n")
    counts = fields["apriori"]
    ctx.call("print", Double(counts.data / counts.data.sum(), counts.attributes))
    ctx.write("\nConditional probabilities:\n")
    for table in fields["tables"].data:
        ctx.call("print", table)
        ctx.write("\n")


def show_discriminant(ctx: Context, model: List, **print_arguments: Any) -> None:
    fields: dict[str, Any] = dict(model.items())

    def section(title: str, value: Any) -> None:
        ctx.write(f"\n{title}:\n")
        ctx.call("print", value, **print_arguments)

    call = fields["call"]
    ctx.write(
        lines_text(["Call:", *deparse(Call(call.function, call.args, (None, *call.names[1:])))])
    )
    section("Prior probabilities of groups", fields["prior"])
    section("Group means", fields["means"])
    if "svd" not in fields:
        return
    section("Coefficients of linear discriminants", fields["scaling"])
    if len(squares := np.square(fields["svd"].data)) > 1:
        names = [f"LD{place + 1}" for place in range(len(squares))]
        section("Proportion of trace", from_array((squares / squares.sum()).round(4), names))
