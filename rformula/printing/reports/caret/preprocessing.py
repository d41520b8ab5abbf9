"""The reports of preProcess, BoxCoxTrans, dummyVars and findCorrelation."""

import numpy as np

from rformula.models.preprocessing.filters import Verdict
from rformula.models.preprocessing.powers import rounded_power
from rformula.values import Array, Context
from rformula.values.list_fields import Fields
from rformula.values.text.number_text import number_text


def step_label(step: str, x: Fields) -> str:
    low, high = map(number_text, x["rangeBounds"].data.tolist())
    return {
        "BoxCox": "Box-Cox transformation",
        "YeoJohnson": "Yeo-Johnson transformation",
        "center": "centered",
        "scale": "scaled",
        "range": f"re-scaling to [{low}, {high}]",
        "knnImpute": "nearest neighbor imputation",
        "medianImpute": "median imputation",
        "pca": "principal component signal extraction",
        "spatialSign": "spatial sign transformation",
    }.get(step, step)


def show_preprocess(ctx: Context, x: Fields) -> None:
    steps = dict(x["method"].items())
    count = len({name for names in steps.values() for name in names.data})
    ctx.write(f"Created from {x['dim'].data[0]} samples and {count} variables\n\nPre-processing:\n")
    own = {
        "ignore": "ignored",
        "remove": "removed",
        "knnImpute": f"{x.one('k'):g} nearest neighbor imputation",
    }
    for step in sorted(steps, key=str.lower):
        ctx.write(f"  - {own.get(step) or step_label(step, x)} ({len(steps[step])})\n")
    ctx.write("\n")
    box_cox = [Fields(one).one("lambda") for one in x.many("bc")]
    for title, powers in (("Box-Cox", box_cox), ("Yeo-Johnson", x.many("yj"))):
        if powers:
            ctx.write(f"Lambda estimates for {title} transformation:\n")
            if len(powers) < 11:
                ctx.write(", ".join(number_text(round(power, 2) + 0.0) for power in powers))
            else:
                ctx.call("print", ctx.call("summary", np.array(powers)))
            ctx.write("\n")
    if "pca" in steps and len(x["pcaComp"]):
        ctx.write(
            f"PCA used {x.one('pcaComp'):g} component{'s' * (x.one('pcaComp') > 1)} as specified\n"
        )
    elif "pca" in steps:
        ctx.write(
            f"PCA needed {x.one('numComp'):g} component{'s' * (x.one('numComp') > 1)} to capture "
            f"{number_text(100 * x.one('thresh'), 7)} percent of the variance\n"
        )


def show_box_cox(ctx: Context, x: Fields, digits: int) -> None:
    def text(name: str) -> str:
        return number_text(float(f"{x.one(name):.{digits}g}"), 7)

    ctx.write(
        f"Box-Cox Transformation\n\n{x.one('n')} data points used to estimate Lambda\n\nInput "
        "data summary:\n"
    )
    ctx.call("print", x["summary"])
    if np.isnan(power := x.one("lambda")):
        ctx.write("\nLambda could not be estimated; no transformation is applied\n\n")
        return
    note = {
        0.0: "With fudge factor, Lambda = 0 will be used for transformations\n",
        1.0: "With fudge factor, no transformation is applied\n",
    }.get(rounded_power(power, x.one("fudge")), "")
    ctx.write(
        f"\nLargest/Smallest: {text('ratio')} \nSample Skewness: {text('skewness')} \n\n"
        f"Estimated Lambda: {text('lambda')} \n{note}\n"
    )


def show_dummy_variables(ctx: Context, x: Fields) -> None:
    ctx.write("Dummy Variable Object\n\nFormula: ")
    ctx.call("print", x["form"])
    ctx.write(f"{len(x['vars'])} variables, {len(x['facVars'])} factors\n")
    if x.one("levelsOnly"):
        ctx.write("Factor variable names will be removed\n")
    elif len(x["sep"]):
        ctx.write(f"Variables and levels will be separated by '{x.one('sep')}'\n")
    ctx.write(f"A {'' if x.one('fullRank') else 'less than '}full rank encoding is used\n")


def verdict_text(verdict: Verdict, correlations: Array) -> str:
    def text(number: float) -> str:
        return number_text(round(float(number), 3), 7)

    row, column, dropped = (place + 1 for place in verdict[:3])
    value = correlations[verdict.row, verdict.column]
    if verdict.means is None:
        return (
            f" Combination row {row} and column {column} is above the cut-off, value = "
            f"{text(value)} \n"
            f" \t Flagging column {dropped} \n"
        )
    return (
        f"Compare row {row}  and column  {column} with corr  {text(abs(value))} \n"
        f"  Means:  {' vs '.join(map(text, verdict.means))} so flagging column {dropped} \n"
    )
