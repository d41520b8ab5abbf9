"""Tests, analyses of variance, and clusters."""

import re
from typing import Any

import numpy as np

from rformula.packages.broom.generics import tibble_from
from rformula.packages.broom.regressions import data_columns
from rformula.runtime.binding import r_function
from rformula.values import NULL, Context, List, RValue, as_character, as_double, as_list
from rformula.values.attributes import dimnames_of
from rformula.values.factors import make_factor
from rformula.values.frames import row_labels
from rformula.values.indexing.extraction import field

_ANOVA_COLUMNS = {
    "df": ("Df",),
    "sumsq": ("Sum Sq", "Sum of Sq"),
    "meansq": ("Mean Sq",),
    "statistic": ("F value", "F", "Chisq", "LR Chisq"),
    "p.value": ("Pr(>F)", "Pr(>Chi)", "Pr(>Chisq)"),
    "df.residual": ("Res.Df", "Resid. Df"),
    "rss": ("RSS",),
    "deviance": ("Deviance",),
    "residual.deviance": ("Resid. Dev",),
}
_TIDY_NAMES = {old: new for new, olds in _ANOVA_COLUMNS.items() for old in olds}


@r_function("tidy.anova")
def tidy_anova(x: List) -> List:
    """The terms of a comparison of models are their formulas."""
    heading = "\n".join(as_character(x.attr("heading") or NULL).data)
    terms = re.findall(r"Model \d+: (.*)", heading) or [
        label.strip() for label in row_labels(x).data
    ]
    return tibble_from({"term": terms} | {_TIDY_NAMES.get(name, name): c for name, c in x.items()})


@r_function("tidy.aov")
def tidy_aov(ctx: Context, x: List) -> List:
    return tidy_anova(as_list(ctx.call("summary", x)).data[0])


@r_function("tidy.TukeyHSD")
def tidy_tukey(x: List) -> List:
    labels = [as_character(dimnames_of(table)[0] or NULL).data for table in x.data]
    cells = np.vstack([table.shaped() for table in x.data]).T
    terms = np.repeat(np.array(x.names, object), list(map(len, labels)))
    names = ("estimate", "conf.low", "conf.high", "adj.p.value")
    columns = {"term": terms, "contrast": np.concatenate(labels), "null.value": 0.0}
    return tibble_from(columns | dict(zip(names, cells, strict=True)))


@r_function("tidy.htest", "glance.htest")
def tidy_test(ctx: Context, x: List) -> List:
    estimates, method = as_double(x.get("estimate") or NULL).to_list(), field(x, "method")
    columns: dict[str, Any] = {}
    if len(estimates) == 1:
        columns["estimate"] = estimates[0]
    elif estimates:
        if "Two Sample t-test" in as_character(method).data[0]:
            columns["estimate"] = estimates[0] - estimates[1]
        columns |= {f"estimate{k + 1}": value for k, value in enumerate(estimates)}
    parameters = x.get("parameter") or NULL
    if len(parameters) > 1:
        labels = [
            name.replace("denom", "den").replace(" ", ".")
            for name in as_double(parameters).names or ()
        ]
        ctx.message(f"Multiple parameters; naming those columns {' and '.join(labels)}.")
        columns |= dict(zip(labels, as_list(parameters).data, strict=True))
    columns |= {name: x.get(name) for name in ("statistic", "p.value")}
    columns["parameter"] = parameters if len(parameters) == 1 else None
    columns |= dict(
        zip(("conf.low", "conf.high"), as_double(x.get("conf.int") or NULL).data, strict=False)
    )
    text = as_character(method).data[0].strip()
    return tibble_from(columns | {"method": text, "alternative": x.get("alternative")})


def _clusters(codes: Any, count: int) -> RValue:
    return make_factor(codes, [str(number + 1) for number in range(count)])


@r_function("tidy.kmeans")
def tidy_kmeans(x: List) -> List:
    centres = as_double(field(x, "centers"))
    count, width = centres.shaped().shape
    labels = as_character(dimnames_of(centres)[1] or NULL).to_list() or [
        f"x{k + 1}" for k in range(width)
    ]
    columns = dict(zip(labels, centres.shaped().T, strict=True))
    sizes = {name: field(x, name) for name in ("size", "withinss")}
    return tibble_from(columns | sizes | {"cluster": _clusters(np.arange(count), count)})


@r_function("glance.kmeans")
def glance_kmeans(x: List) -> List:
    return tibble_from(
        {name: field(x, name) for name in ("totss", "tot.withinss", "betweenss", "iter")}
    )


@r_function("augment.kmeans")
def augment_kmeans(ctx: Context, x: List, data: RValue) -> List:
    codes = as_double(field(x, "cluster")).data.astype(int) - 1
    return tibble_from(
        data_columns(ctx, data) | {".cluster": _clusters(codes, len(field(x, "size")))}
    )
