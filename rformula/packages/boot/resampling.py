"""``boot``, and the resamples behind its result."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from rformula.packages.stats.linear.simulation import current_seed
from rformula.printing.reports.bootstrap import heading_lines
from rformula.printing.text import lines_text
from rformula.resampling.bootstrap import frequencies, resamples, stratum_sizes
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    LazyDots,
    Unsupported,
    r_function,
    site_call,
    unsupported_argument,
)
from rformula.values import (
    NULL,
    Array,
    Call,
    Context,
    Double,
    Function,
    Integer,
    List,
    RError,
    RValue,
    Symbol,
    Vector,
    as_character,
    as_double,
    as_integer,
    from_array,
    to_value,
)
from rformula.values.frames import row_count
from rformula.values.groups.grouping import group_rows
from rformula.values.indexing.extraction import field
from rformula.values.numerics.summation import mean, standard_deviation
from rformula.values.random.stream import RandomStream
from rformula.values.sequences import check_length

Statistic = Callable[..., RValue]


def text_field(result: RValue, name: str) -> str:
    if not len(field(result, name)):
        raise RError("the object is not a result of boot()")
    return str(as_character(field(result, name)).data[0])


def strata_rows(strata: RValue) -> list[Array]:
    if not isinstance(strata, Vector) or strata.is_na().any():
        raise RError("'strata' must be a vector without missing values")
    return group_rows([strata], sort=True).rows()


def resample_argument(rows: Array, style: str, sizes: Array) -> RValue:
    """A resample as the statistic takes it: indices, frequencies, or weights within strata."""
    if style == "i":
        return Integer(np.add(rows, 1, dtype=np.int32))
    counts = np.bincount(rows, minlength=len(sizes))
    return Integer.of(counts) if style == "f" else Double(counts / sizes)


def _bound(
    ctx: Context, site: CallSite, statistic: Function, count: int, dots: LazyDots
) -> Statistic:
    labels = (Symbol("data"), Symbol("i"))[:count]
    names = (*[None] * count, *dots.names)
    call = Call(Symbol("statistic"), [*labels, *(arg.expr for arg in dots)], names)

    def run(*values: RValue) -> RValue:
        return ctx.apply(statistic, call, [*values, *dots.values], names, site.env)

    return run


def _stacked(replicates: list[RValue], width: int) -> Array:
    if any(len(replicate) != width for replicate in replicates):
        raise RError(
            "number of items to replace is not a multiple of replacement length",
            hint=f"The statistic must give {width} numbers for every resample, as for the data.",
        )
    numbers = [as_double(replicate).data for replicate in replicates]
    return np.array(numbers, float).reshape(len(replicates), width)


@r_function("boot", lacks=["cl"])
def boot(
    interpreter: Interpreter,
    site: CallSite,
    data: RValue,
    statistic: Function,
    R: int,
    sim: Literal["ordinary", "parametric", "balanced", "permutation", "antithetic"] = "ordinary",
    stype: Literal["i", "f", "w"] = "i",
    strata: RValue | None = None,
    L: Unsupported = None,
    m: Unsupported = None,
    weights: Unsupported = None,
    ran_gen: Function | None = None,
    mle: RValue = NULL,
    simple: Unsupported = None,
    *,
    dots: LazyDots,
    parallel: Literal["no", "multicore", "snow"] = "no",
    ncpus: int = 1,
) -> RValue:
    """A statistic of R resamples."""
    del parallel, ncpus  # the resamples are the same when they run in turn
    if sim in ("balanced", "antithetic"):
        raise unsupported_argument("boot", "sim", sim)
    size = row_count(data)
    run = _bound(interpreter, site, statistic, 1 + (sim != "parametric"), dots)
    if not size:
        raise RError("no data in call to 'boot'")
    if R < 0:
        raise RError("invalid 'R' argument")
    check_length(float(R) * size)
    seed = current_seed(interpreter)
    if sim == "parametric":
        original = run(data)
        replicates = [
            run(interpreter.call(ran_gen, data, mle) if ran_gen else data) for _ in range(R)
        ]
        particulars: dict[str, object] = {"ran.gen": ran_gen, "mle": mle}
    else:
        strata = strata or Double(np.ones(size))
        if len(strata) != size:
            raise RError("'strata' must have an element for each observation")
        groups = strata_rows(strata)
        sizes = stratum_sizes(groups)
        drawn = resamples(interpreter.random, groups, R, permute=sim == "permutation")
        original, *replicates = (
            run(data, resample_argument(rows, stype, sizes)) for rows in (np.arange(size), *drawn)
        )
        particulars = {"stype": stype, "strata": strata}
        particulars |= {"weights": 1 / sizes} if sim == "ordinary" else {}
    fields = {
        "t0": original, "t": _stacked(replicates, len(original)), "R": float(R), "data": data,
        "seed": seed, "statistic": statistic, "sim": sim, "call": site_call(site), **particulars,
    }  # fmt: skip
    result = List.named({name: to_value(value) for name, value in fields.items()}, ["boot"])
    return result.with_attr("boot_type", to_value("boot"))


def replicate_matrix(result: RValue) -> Array:
    replicates = as_double(field(result, "t"))
    if (replicates.dim or ())[1:] != (len(field(result, "t0")),):
        raise RError("the object is not a result of boot()")
    return replicates.shaped()


@r_function("print.boot", visibility="invisible")
def print_boot(ctx: Context, x: List, digits: int | None = None) -> RValue:
    simulation, replicates = text_field(x, "sim"), replicate_matrix(x)
    is_stratified = simulation != "parametric" and len(strata_rows(field(x, "strata"))) > 1
    ctx.write(lines_text(heading_lines(simulation, is_stratified, field(x, "call"))))
    originals, rows, empty = as_double(field(x, "t0")).data, {}, []
    for number, (original, column) in enumerate(zip(originals, replicates.T, strict=True), 1):
        if len(known := column[~np.isnan(column)]):
            rows[f"t{number}*"] = [original, mean(known) - original, standard_deviation(known)]
        else:
            empty.append(f"WARNING: All values of t{number}* are NA")
    if rows:
        table = from_array(np.array([*rows.values()]), rows, ["original", " bias  ", " std. error"])
        ctx.call("print", table, digits=digits)
    ctx.write(lines_text(empty))
    return x


def drawn_rows(result: RValue) -> Array:
    """The resamples of a finished bootstrap, drawn again from its seed."""
    simulation = text_field(result, "sim")
    if simulation == "parametric":
        raise RError("array cannot be found for parametric bootstrap")
    count, seed = len(replicate_matrix(result)), as_integer(field(result, "seed")).data
    stream, groups = RandomStream(), strata_rows(field(result, "strata"))
    stream.sample_kind = "Rejection" if seed[0] >= 10000 else "Rounding"
    stream.state = seed[1:].view(np.uint32)
    return resamples(stream, groups, count, permute=simulation == "permutation")


@r_function("boot.array")
def boot_array(boot_out: List, indices: bool = False) -> Array:
    """How often each resample holds each observation, or else the observations that it holds."""
    return drawn_rows(boot_out) + 1 if indices else frequencies(drawn_rows(boot_out))


@r_function("plot.boot", visibility="invisible")
def plot_boot(ctx: Context, x: List, index: int = 1) -> RValue:
    """A histogram and a normal quantile plot of the replicates."""
    original, replicates = chosen_statistic(x, index)
    replicates = replicates[np.isfinite(replicates)]
    before = ctx.call("par", mfrow=[1, 2])
    bins = min(max(-(-len(replicates) // 25), 10), 100)
    ctx.call("hist", replicates, breaks=bins, freq=False, xlab="t*", main="Histogram of t")
    ctx.call("abline", v=original, lty=2)
    ctx.call("qqnorm", replicates, main="", xlab="Quantiles of Standard Normal", ylab="t*")
    ctx.call("abline", mean(replicates), standard_deviation(replicates), lty=2)
    ctx.call("par", before)
    return x


def chosen_statistic(result: RValue, index: int) -> tuple[float, Array]:
    """One statistic's value on the data, and its replicates."""
    originals = as_double(field(result, "t0")).data
    if not index or not 1 <= index <= len(originals):
        raise RError("subscript out of bounds", hint=f"There are {len(originals)} statistics.")
    return originals[index - 1], replicate_matrix(result)[:, index - 1]


@r_function("inv.logit")
def inverse_logit(ctx: Context, x: RValue) -> RValue:
    return ctx.call("plogis", x)


@r_function("logit")
def logit(ctx: Context, p: RValue) -> RValue:
    return ctx.call("qlogis", p)


@r_function("corr")
def weighted_correlation(ctx: Context, d: RValue, w: Double | None = None) -> float:
    """The correlation of two columns, with weights as ``stype = "w"`` gives them."""
    columns = as_double(ctx.call("as.matrix", d)).shaped()
    weights = np.ones(len(columns)) if w is None else w.data
    if columns.shape[1] < 2 or len(weights) != len(columns):
        raise RError("'d' needs two columns, and a row for each weight")
    centred = columns[:, :2] - weights @ columns[:, :2] / weights.sum()
    products = centred.T * weights @ centred
    return float(products[0, 1] / np.sqrt(products.diagonal().prod()))
