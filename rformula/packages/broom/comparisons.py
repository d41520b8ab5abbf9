"""Tests, analyses of variance, resamples, components and clusters."""

import re
from typing import Any, Literal

import numpy as np

from rformula.models.lm.strata import Strata
from rformula.packages.boot.resampling import replicate_matrix
from rformula.packages.broom.generics import stacked, tibble_from
from rformula.packages.broom.regressions import joined
from rformula.packages.stats.linear.summary import table_parts
from rformula.runtime.binding import Unread, r_function
from rformula.statistics.hypothesis.multivariate import Criterion
from rformula.values import (
    NULL,
    Context,
    Double,
    List,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
    as_list,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import make_factor
from rformula.values.frames import row_labels
from rformula.values.indexing.extraction import field
from rformula.values.numerics.summation import mean, standard_deviation

_ANOVA_COLUMNS = {
    "df": ("Df",),
    "sumsq": ("Sum Sq", "Sum of Sq"),
    "meansq": ("Mean Sq",),
    "statistic": ("F value", "F", "Chisq", "LR Chisq"),
    "p.value": ("Pr(>F)", "Pr(>Chi)", "Pr(>Chisq)"),
    "df.residual": ("Res.Df", "Resid. Df"),
    "rss": ("RSS",),
    "X.Df": ("#Df",),
    "deviance": ("Deviance",),
    "residual.deviance": ("Resid. Dev",),
}
_TIDY_NAMES = {old: new for new, olds in _ANOVA_COLUMNS.items() for old in olds}


@r_function("tidy.anova")
def tidy_anova(x: List, _: Unread) -> List:
    """The terms of a comparison of models are their formulas."""
    heading = "\n".join(as_character(x.attr("heading") or NULL).data)
    if "Linear hypothesis" in heading or "Levene" in heading:
        raise UnsupportedError("rformula has no tidy() for linearHypothesis() and leveneTest()")
    terms = re.findall(r"Model \d+: (.*)", heading) or [
        label.strip() for label in row_labels(x).data
    ]
    return tibble_from({"term": terms} | {_TIDY_NAMES.get(name, name): c for name, c in x.items()})


@r_function("tidy.aov")
def tidy_aov(ctx: Context, x: List, intercept: bool = False, *, _: Unread) -> RValue:
    return ctx.call("tidy.anova", ctx.call("[[", ctx.call("summary", x, intercept=intercept), 1))


@r_function("tidy.aovlist")
def tidy_strata(ctx: Context, x: Strata, _: Unread) -> RValue:
    tables = {name: ctx.call("tidy.anova", each.table().as_r()) for name, each in x.strata.items()}
    return stacked(ctx, "stratum", tables)


@r_function("tidy.manova")
def tidy_manova(ctx: Context, x: List, test: Criterion = "Pillai") -> List:
    values, terms, _ = table_parts(field(ctx.call("summary.manova", x, test=test), "stats"))
    own = "hl" if test == "Hotelling-Lawley" else test.lower()
    names = ("df", own, "statistic", "num.df", "den.df", "p.value")
    return tibble_from({"term": terms} | dict(zip(names, values.T, strict=True)))


@r_function("tidy.pairwise.htest")
def tidy_pairwise(x: List, _: Unread) -> List:
    values, firsts, seconds = table_parts(field(x, "p.value"))
    rows, columns = np.nonzero(~np.isnan(values))
    groups = {"group1": [firsts[k] for k in rows], "group2": [seconds[k] for k in columns]}
    return tibble_from({**groups, "p.value": values[rows, columns]})


@r_function("tidy.boot")
def tidy_boot(
    ctx: Context,
    x: List,
    conf_int: bool = False,
    conf_level: float = 0.95,
    conf_method: Literal["perc", "bca", "basic", "norm"] = "perc",
) -> List:
    originals, replicates = as_double(field(x, "t0")), replicate_matrix(x)
    known = [column[~np.isnan(column)] for column in replicates.T]
    columns: dict[str, Any] = {"term": originals.names, "statistic": originals}
    columns["bias"] = Double([*map(mean, known)] - originals.data)
    columns["std.error"] = Double.of(map(standard_deviation, known))
    if conf_int:
        found = [
            ctx.call("boot.ci", x, conf_level, conf_method, k + 1) for k in range(len(originals))
        ]
        if NULL in found:
            raise RError("all replicates of a statistic are equal, so it has no interval")
        ends = np.array([as_double(ctx.call("[[", each, 4)).data[-2:] for each in found])
        columns |= {"conf.low": ends[:, 0], "conf.high": ends[:, 1]}
    return tibble_from(columns)


@r_function("tidy.prcomp")
def tidy_components(ctx: Context, x: List, matrix: str = "u", *, _: Unread) -> List:
    if matrix in ("d", "pcs", "eigenvalues"):
        values, _names, _columns = table_parts(field(ctx.call("summary", x), "importance"))
        columns = dict(zip(("std.dev", "percent", "cumulative"), values, strict=True))
        return tibble_from({"PC": np.arange(1.0, values.shape[1] + 1)} | columns)
    is_scores = matrix in ("u", "samples", "scores", "x")
    if not is_scores and matrix not in ("v", "rotation", "loadings", "variables"):
        raise RError("'matrix' must name the scores, the loadings or the eigenvalues")
    table = as_double(field(x, "x" if is_scores else "rotation"))
    values, labels = table_parts(table)[0], dimnames_of(table)[0]
    rows, count = values.shape
    names = np.repeat(labels.data if labels else np.arange(1, rows + 1), count)
    numbers = np.tile(np.arange(1.0, count + 1), rows)
    return tibble_from(
        {"row" if is_scores else "column": names, "PC": numbers, "value": values.ravel()}
    )


@r_function("tidy.TukeyHSD")
def tidy_tukey(x: List, _: Unread) -> List:
    labels = [as_character(dimnames_of(table)[0] or NULL).data for table in x.data]
    cells = np.vstack([table.shaped() for table in x.data]).T
    terms = np.repeat(np.array(x.names, object), list(map(len, labels)))
    names = ("estimate", "conf.low", "conf.high", "adj.p.value")
    columns = {"term": terms, "contrast": np.concatenate(labels), "null.value": 0.0}
    return tibble_from(columns | dict(zip(names, cells, strict=True)))


@r_function("tidy.htest", "glance.htest")
def tidy_test(ctx: Context, x: List, _: Unread) -> List:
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
def glance_kmeans(x: List, _: Unread) -> List:
    return tibble_from(
        {name: field(x, name) for name in ("totss", "tot.withinss", "betweenss", "iter")}
    )


@r_function("augment.kmeans")
def augment_kmeans(ctx: Context, x: List, data: RValue, _: Unread) -> List:
    codes = as_double(field(x, "cluster")).data.astype(int) - 1
    data = ctx.call("data.frame", data) if data.attr("dim") and not data.attr("dimnames") else data
    return joined(ctx, data, {".cluster": _clusters(codes, len(field(x, "size")))})
