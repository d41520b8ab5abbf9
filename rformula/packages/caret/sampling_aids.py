"""Simulated classes, dissimilar samples, and distances to class centres."""

import numpy as np

from rformula.models.predictors import Predictors
from rformula.packages.MASS.matrices import normal_rows
from rformula.printing.reports.caret.long_lines import call_text
from rformula.printing.text import lines_text
from rformula.resampling.partitions import numbered
from rformula.resampling.samples import dissimilar_rows, two_class_sample
from rformula.runtime.binding import CallSite, r_function
from rformula.runtime.formula_methods import renamed_call
from rformula.values import (
    MISSING,
    NULL,
    Array,
    Atomic,
    Character,
    Context,
    Double,
    Function,
    Integer,
    List,
    RError,
    RValue,
    UnsupportedError,
    as_double,
    from_array,
)
from rformula.values.attributes import dimnames_of
from rformula.values.boxing import classed
from rformula.values.factors import as_factor, codes_of, is_factor, levels_of, make_factor
from rformula.values.frames import make_frame
from rformula.values.groups.grouping import group_rows
from rformula.values.list_fields import Fields


def _matrix(ctx: Context, x: RValue) -> Double:
    matrix = ctx.call("as.matrix", x)
    if isinstance(matrix, Character):
        raise RError("the data must be numeric")
    return as_double(matrix).with_attributes(matrix.attributes)


def _require_one_size(rows: int, y: RValue) -> None:
    if rows != len(y) or not rows:
        raise RError("there should be the same number of samples in x and y")


@r_function("twoClassSim")
def simulate_two_classes(
    ctx: Context, n: int = 100, intercept: float = -5, linearVars: int = 10, noiseVars: int = 0
) -> List:
    """Two classes whose log-odds have an interaction, linear terms and curved ones."""
    if min(n, linearVars, noiseVars) < 0:
        raise RError("invalid arguments")
    pair = normal_rows(ctx, n, np.array([[2, 1.3], [1.3, 2]])).T
    blocks, is_second = two_class_sample(ctx.random, pair, intercept, linearVars, noiseVars)
    columns: dict[str, RValue] = {
        name: Double(values.copy())
        for prefix, block in blocks.items()
        for name, values in numbered(prefix, list(block)).items()
    }
    return make_frame(columns | {"Class": make_factor(is_second.astype(int), ["Class1", "Class2"])})


@r_function("minDiss", "sumDiss")
def dissimilarity(ctx: Context, site: CallSite, u: Double) -> RValue:
    name = getattr(site.function, "name", site.name)
    return ctx.call(name.removesuffix("Diss"), u, **{"na.rm": True})


@r_function("maxDissim")
def most_dissimilar(
    ctx: Context, a: RValue, b: RValue, n: int = 2, obj: Function | None = None
) -> list[int]:
    """The rows of b that, one after another, lie furthest from a and from those already taken."""
    start, pool = _matrix(ctx, a).shaped(), _matrix(ctx, b).shaped()
    if start.shape[1] != pool.shape[1]:
        raise RError("a and b must have the same number of columns")
    if not 0 < n <= len(pool):
        raise RError("n must be less than nrow(b)")
    if np.isnan(start).any() or np.isnan(pool).any():
        raise UnsupportedError("rformula's maxDissim() takes no missing values")
    if not len(start):
        raise RError("there must be at least 1 sample in a")

    def score(distances: Array) -> Array:
        if obj is None:
            return np.asarray(distances.min(axis=0))
        if len(scores := as_double(ctx.call("apply", distances, 2, obj)).data) != len(pool):
            raise RError("'obj' must give one number")
        return scores

    return [row + 1 for row in dissimilar_rows(start, pool, n, score)]


@r_function("checkConditionalX")
def constant_within_a_class(ctx: Context, x: RValue, y: Atomic) -> Integer:
    """The columns that take only one value in some class, class by class."""
    data, classes = Predictors.of(ctx, x), group_rows([y], sort=True)
    _require_one_size(data.size, y)
    firsts = (group_rows([y, column]).first for column in data.columns)
    counts = np.array([np.bincount(classes.codes[rows]) for rows in firsts], ndmin=2)
    return Integer.of(dict.fromkeys(np.argwhere(counts.T == 1)[:, 1] + 1))


@r_function("classDist")
def class_centres(ctx: Context, site: CallSite, x: RValue, y: RValue) -> List:
    """Each class's mean and inverse covariance, for Mahalanobis distances."""
    if not is_factor(y) and not isinstance(y, Character):
        raise UnsupportedError("rformula's classDist() takes classes, not a numeric outcome")
    classes, data, values = as_factor(y), _matrix(ctx, x).shaped(), {}
    _require_one_size(len(data), y)
    for code, level in enumerate(levels_of(classes)):
        if len(rows := data[codes_of(classes) == code]) <= data.shape[1]:
            raise RError("there must be more rows than columns for this class")
        values[level] = {"means": rows.mean(axis=0), "A": ctx.call("solve", ctx.call("cov", rows))}
    fields = {
        "values": values, "classes": [*values],
        "call": renamed_call(site, "classDist.default"),
        "p": data.shape[1], "n": ctx.call("table", classes),
    }  # fmt: skip
    return classed(fields, ["classDist"])


@r_function("print.classDist", visibility="invisible")
def print_class_centres(ctx: Context, x: List) -> RValue:
    fields = Fields(x)
    counts = map("{} ({})".format, fields.many("n"), fields.many("classes"))
    sizes = [f"# predictors variables: {fields.one('p')} ", f"# samples: {', '.join(counts)} "]
    ctx.write(call_text(ctx, fields["call"]) + lines_text(sizes))
    return x


@r_function("predict.classDist")
def class_distances(ctx: Context, object: List, newdata: RValue, trans: RValue = MISSING) -> RValue:
    """The squared Mahalanobis distance to each class, by default as its logarithm."""
    matrix, columns = _matrix(ctx, newdata), {}
    for level, centre in Fields(object)["values"].items():
        if len(centre.get("means")) != matrix.shaped().shape[1]:
            raise RError("non-conformable arguments", hint="The new data has other columns.")
        centred = matrix.shaped() - centre.get("means").data
        columns[f"dist.{level}"] = (centred @ centre.get("A").shaped() * centred).sum(axis=1)
    rows = dimnames_of(matrix)[0]
    table = from_array(np.column_stack([*columns.values()]), rows.data if rows else None, columns)
    found = ctx.call("drop", table)
    return found if trans is NULL else ctx.call("log" if trans is MISSING else trans, found)
