"""The reports of a random forest."""

from typing import TYPE_CHECKING

import numpy as np

from rformula.printing.text import lines_text
from rformula.syntax.deparser import deparse
from rformula.values import Array, Context, Vector, from_array
from rformula.values.numerics.rounding import round_decimals
from rformula.values.text.number_text import number_text

if TYPE_CHECKING:
    from rformula.models.random_forest.fit import ForestFit, Results


def confusion_matrix(confusion: Array, classes: list[str]) -> Vector:
    return from_array(confusion, classes, [*classes, "class.error"])


def show_forest(ctx: Context, fit: "ForestFit") -> None:
    digits, classes = ctx.option("digits"), fit.class_levels

    def line(label: str, text: object, width: int = 36) -> None:
        ctx.write(f"{label:>{width}}: {text}\n")

    def rounded(number: float) -> str:
        return number_text(float(round_decimals(np.array([number]), np.array([2.0]))[0]), digits)

    ctx.write(f"\nCall:\n {' '.join(deparse(fit.call))} \n")
    line("Type of random forest", "classification" if classes else "regression")
    line("Number of trees", number_text(float(fit.plan.ntree), digits))
    line("No. of variables tried at each split", f"{fit.plan.mtry}\n")
    for results in (fit.out_of_bag, fit.on_test):
        if results is None or results.errors is None:
            continue
        is_test, error = results is fit.on_test, float(results.errors[-1, 0])
        if classes and results.confusion is not None:
            label = "Test set error rate" if is_test else "OOB estimate of  error rate"
            line(label, f"{rounded(100 * error)}%", 35)
            ctx.write("Confusion matrix:\n")
            ctx.call("print", confusion_matrix(results.confusion, classes))
        elif results.explained is not None:
            label = "Test set MSE" if is_test else "Mean of squared residuals"
            line(label, rounded(error) if is_test else number_text(error, digits), 35)
            line("% Var explained", rounded(100 * results.explained[-1]), 35)


def show_trial(ctx: Context, mtry: float, error: float, is_rate: bool, gap: str) -> None:
    """One step of ``tuneRF``."""
    text = (
        f"{number_text(100 * round(error, 4))}%"
        if is_rate
        else number_text(error, ctx.option("digits"))
    )
    ctx.write(f"mtry = {number_text(mtry, ctx.option('digits'))} {gap}OOB error = {text} \n")


def trace_text(fit: "ForestFit", every: int) -> str:
    """What ``do.trace`` shows: the errors after every so many trees."""
    parts = [part for part in (fit.out_of_bag, fit.on_test) if part and part.errors is not None]
    trees = range(every - 1, fit.plan.ntree, every)
    if fit.class_levels:
        numbers = "".join(f"{number + 1:7d}" for number in range(len(fit.class_levels)))
        heading = f"ntree      OOB{numbers}" + f"|    Test{numbers}" * (len(parts) - 1)
        rows = (f"{t + 1:5d}: " + "| ".join(_rates(part, t) for part in parts) for t in trees)
        return lines_text([heading, *rows])
    headings = [
        "     |      Out-of-bag   |" + "       Test set    |" * (len(parts) - 1),
        "Tree |" + "      MSE  %Var(y) |" * len(parts),
    ]
    rows = (f"{t + 1:4d} |" + "".join(_squares(fit, part, t) for part in parts) for t in trees)
    return lines_text([*headings, *rows])


def _rates(results: "Results", tree: int) -> str:
    assert results.errors is not None
    return "".join(f"{100 * rate:6.2f}%".replace(" nan", "-nan") for rate in results.errors[tree])


def _squares(fit: "ForestFit", results: "Results", tree: int) -> str:
    assert results.errors is not None
    y = fit.test.y if fit.test and results is fit.on_test else fit.response.data
    error = results.errors[tree, 0]
    return f" {error:8.4g} {100 * error / np.var(np.asarray(y)):8.2f} |"
