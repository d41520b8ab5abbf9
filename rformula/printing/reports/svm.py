"""The reports of a support vector machine, and of a search for the best options."""

from typing import TYPE_CHECKING, Any

from rformula.printing.text import lines_text
from rformula.syntax.deparser import deparse
from rformula.values import Context, List, RValue, as_double, to_value
from rformula.values.text.number_text import number_text

if TYPE_CHECKING:
    from rformula.models.svm.fit import SvmFit


def _numbers(ctx: Context, values: Any) -> str:
    numbers = as_double(to_value(values)).data.tolist()
    return " ".join(number_text(number, ctx.option("digits")) for number in numbers)


def svm_text(ctx: Context, fit: "SvmFit") -> str:
    problem = fit.machine.problem
    options, kind = problem.options, problem.type
    is_epsilon = kind == "eps-regression"
    is_shown = {
        "cost": kind == "C-classification" or problem.is_regression,
        "degree": options.kernel == "polynomial",
        "gamma": kind not in ("C-classification", "nu-regression"),
        "coef0": options.kernel in ("polynomial", "sigmoid"),
        "nu": kind.startswith(("nu", "one")),
        "epsilon": is_epsilon,
    }
    lines = ["", "Call:", *deparse(fit.call, int(0.8 * ctx.option("width"))), "", "", "Parameters:"]
    lines += [f"   SVM-Type:  {kind} ", f" SVM-Kernel:  {options.kernel} "]
    for name in filter(is_shown.get, is_shown):
        lines.append(f"{name.replace('0', '.0'):>11}:  {_numbers(ctx, fit.as_given(name))} ")
    if is_epsilon:
        lines.append("")
        if fit.calibration:
            lines += [f"Sigma:  {_numbers(ctx, fit.calibration.sigma)} ", ""]
    return lines_text([*lines, "", f"Number of Support Vectors:  {len(fit.machine.index)}", ""])


def svm_summary_text(ctx: Context, fit: "SvmFit") -> str:
    machine, text = fit.machine, svm_text(ctx, fit)
    if fit.levels:
        text += f" ( {_numbers(ctx, machine.counts)} )\n\n\n"
        text += f"Number of Classes:  {len(machine.labels)} \n\nLevels: \n {' '.join(fit.levels)}"
    text += "\n\n"
    if machine.problem.type == "one-classification":
        text += "\nNumber of Classes: 1\n\n\n"
    if fit.validation:
        by_fold, overall, correlation = fit.scaled_validation()
        text += f"{len(by_fold)}-fold cross-validation on training data:\n\n"
        if machine.problem.is_regression:
            text += f"Total Mean Squared Error: {_numbers(ctx, overall)} \n"
            text += f"Squared Correlation Coefficient: {_numbers(ctx, correlation)} \n"
            text += "Mean Squared Errors:\n"
        else:
            text += f"Total Accuracy: {_numbers(ctx, overall)} \nSingle Accuracies:\n"
        text += f" {_numbers(ctx, by_fold)} \n\n"
    return text + "\n\n"


def show_tuning(ctx: Context, tuning: List, *, in_detail: bool) -> None:
    fields: dict[str, Any] = dict(tuning.items())
    method, sampling = fields["method"].data[0], fields["sampling"].data[0]
    best = _numbers(ctx, fields["best.performance"])
    if fields["nparcomb"].data[0] == 1:
        ctx.write(f"\nError estimation of ‘{method}’ using {sampling}: {best}\n\n")
        return
    ctx.write(f"\nParameter tuning of ‘{method}’:\n\n- sampling method: {sampling} \n\n")
    ctx.write("- best parameters:\n")
    ctx.call("print", fields["best.parameters"].with_attr("row.names", to_value("")))
    ctx.write(f"\n- best performance: {best} \n\n")
    performances: RValue = fields["performances"]
    if in_detail and len(performances):
        ctx.write("- Detailed performance results:\n")
        ctx.call("print", performances)
        ctx.write("\n")
