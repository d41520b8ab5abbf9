"""``roc.test``."""

from typing import Any, Literal

import numpy as np

from rformula.packages.pROC.areas import curve_from
from rformula.packages.pROC.curves import oriented, unit_of
from rformula.packages.pROC.inference import warn_of_progress, whole_area
from rformula.runtime.arguments import Dots, Unsupported, unsupported_argument
from rformula.runtime.conversion import choose
from rformula.runtime.registry import r_function
from rformula.statistics import roc_tests
from rformula.statistics.hypothesis.result import labelled
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Context,
    Double,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    to_value,
)
from rformula.values.boxing import classed
from rformula.values.identity import identical
from rformula.values.list_fields import Fields


def _are_paired(both: list[Fields], paired: bool | None) -> bool:
    responses = (x["response"] for x in both)  # names count, as in R
    could_be = identical(*responses) and identical(*(as_character(x["levels"]) for x in both))
    if paired and not could_be:
        raise RError("The paired ROC test cannot be applied to unpaired curves.")
    if not could_be and paired is None and identical(*(x["original.response"] for x in both)):
        raise unsupported_argument("roc.test", "paired", "curves whose missing scores differ")
    return could_be and paired is not False


@r_function("roc.test.roc")
def compare_curves(
    ctx: Context, roc1: Promise, roc2: Promise, method: str | None = None,
    sensitivity: Unsupported = None, specificity: Unsupported = None,
    alternative: Literal["two.sided", "less", "greater"] = "two.sided", paired: bool | None = None,
    reuse_auc: bool = True, boot_n: int = 2000, boot_stratified: bool = True,
    ties_method: Unsupported = None, progress: RValue = NULL, parallel: bool = False,
    conf_level: float = 0.95,
) -> List:  # fmt: skip
    """By default DeLong's test, or a bootstrap if the curves' directions differ."""
    del reuse_auc, parallel  # the areas are always whole, and R runs in one process too
    warn_of_progress(ctx, progress)
    both = [Fields(given.force()) for given in (roc1, roc2)]
    if not all(x.value.inherits("roc") for x in both):
        raise unsupported_argument("roc.test", "roc2", "anything but a curve")
    areas, samples = [whole_area(x, "roc.test") for x in both], [oriented(x) for x in both]
    is_paired, is_opposed = _are_paired(both, paired), len({x.one("direction") for x in both}) > 1
    kinds = ("delong", "bootstrap", "venkatraman", "sensitivity", "specificity")
    kind = choose(to_value(method), kinds, "method") if method else kinds[is_opposed]
    if kind not in kinds[:2]:
        raise unsupported_argument("roc.test", "method", kind)
    if kind == "bootstrap":
        if not boot_stratified or boot_n < 1:
            raise unsupported_argument(
                "roc.test", "boot.n" if boot_stratified else "boot.stratified"
            )
        fields = roc_tests.bootstrap_test(
            ctx.random, samples, alternative, boot_n, paired=is_paired
        )
    else:
        if is_opposed:
            ctx.warn(
                "DeLong's test should not be applied to ROC curves with a different direction."
            )
        if is_paired:
            fields = roc_tests.paired_delong(samples, alternative, conf_level)
        else:
            fields = roc_tests.unpaired_delong(samples, alternative)
    names = " and ".join(deparse_line(given.expr) for given in (roc1, roc2))
    fields |= {
        "alternative": alternative,
        "null.value": labelled("difference in AUC", 0.0),
        "estimate": Double.of(np.array(areas) * unit_of(both[0]), ["AUC of roc1", "AUC of roc2"]),
        "data.names": names,
        "data.name": names,
    }
    return classed(fields | {"roc1": both[0].value, "roc2": both[1].value}, ["htest"])


@r_function("roc.test", generic=True)
def compare_predictors(
    ctx: Context,
    response: Promise,
    predictor1: Promise | None = None,
    predictor2: Promise | None = None,
    na_rm: bool = True,
    method: str | None = None,
    *,
    dots: Dots,
) -> List:
    """Whether the areas under two ROC curves differ: those given, or those of two predictors."""
    if predictor1 is None or predictor2 is None:
        raise UnsupportedError("rformula's roc.test() takes two curves, or classes and two scores")
    if not na_rm:
        raise unsupported_argument("roc.test", "na.rm", False)
    own = ("alternative", "paired", "boot.n", "boot.stratified", "conf.level")
    (first, rest), (second, _) = (
        curve_from(ctx, (response.force(), scores.force()), dots, own)
        for scores in (predictor1, predictor2)
    )
    test: Any = ctx.call("roc.test.roc", first, second, method=method, **rest)
    texts = [deparse_line(given.expr) for given in (predictor1, predictor2, response)]
    levels = ", ".join(as_character(Fields(first)["levels"]).data)
    names = "{} and {} by {} ({})".format(*texts, levels)
    return classed(dict(test.items()) | {"data.names": names, "data.name": names}, ["htest"])
