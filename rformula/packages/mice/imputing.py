"""mice(), and the "mids" object that it gives."""

import math
from collections.abc import Sequence

import numpy as np

from rformula.formula.contrasts import default_family, find_contrast
from rformula.models.imputation import chains
from rformula.models.imputation.chains import Chains, Event, Variable
from rformula.packages.mice.planning import (
    USUAL_METHODS,
    check_method,
    checked_frame,
    chosen_methods,
    chosen_predictors,
    chosen_visits,
    left_out,
    make_method,
)
from rformula.runtime.binding import CallSite, LazyDots, Unsupported, r_function, site_call
from rformula.values import (
    NA_REAL,
    NULL,
    Array,
    Character,
    Context,
    Double,
    Integer,
    List,
    Logical,
    Number,
    Promise,
    RError,
    RValue,
    Vector,
    as_double,
    coerce,
    from_array,
)
from rformula.values.attributes import keep_attributes
from rformula.values.boxing import classed
from rformula.values.factors import is_factor, levels_of
from rformula.values.frames import (
    column_names,
    make_frame,
    row_count,
    row_labels,
)

_OF_METHODS = frozenset({
    "allow.na", "cp", "eps", "exclude", "ls.meth", "matchtype", "maxcor", "minbucket",
    "nnet.MaxNWts", "nnet.maxit", "nnet.trace", "polr.to.loggedEvents", "quantify", "ridge",
    "threshold", "trim", "use.matcher",
})  # fmt: skip
"""What R hands on to its checks and methods. Any other argument is lost there."""


def _variable(ctx: Context, name: str, column: Vector) -> Variable:
    if not isinstance(column, Number):  # text counts as constant, and so is left alone
        return Variable(name, np.where(column.is_na(), np.nan, 0.0), None, [name])
    values = as_double(column.bare()).data
    if np.isinf(values).any():
        raise RError(f"NA/NaN/Inf in the column '{name}'")
    if not is_factor(column) or len(levels := levels_of(column)) < 2:
        return Variable(
            name, values - is_factor(column), None, [name + "TRUE" * isinstance(column, Logical)]
        )
    choice = column.attr("contrasts") or default_family(ctx, column.inherits("ordered"))
    contrast = find_contrast(ctx, choice, levels)
    return Variable(
        name, values - 1, contrast.matrix, [name + end for end in contrast.names or [""]]
    )


def _imputations(column: Vector, method: str, drawn: Array, rows: Character) -> List:
    """A frame with a row for each gap and a column for each data set."""

    def typed(values: Array) -> RValue:
        if not method or not len(values):
            return Logical.missing(len(values))
        numbers = Double(np.where(np.isnan(values), NA_REAL, values + is_factor(column)))
        if method in chains.NUMBER_METHODS or (method == "logreg" and not is_factor(column)):
            return numbers
        kept = keep_attributes(column, "levels", "class", "tzone", "units")
        return coerce(numbers, type(column)).with_attributes(kept)

    return make_frame([(str(chain + 1), typed(values)) for chain, values in enumerate(drawn)], rows)


def _event_table(events: Sequence[Event]) -> RValue:
    if not events:
        return NULL
    kinds = zip(("it", "im", "dep", "meth", "out"), (Double, Double, *[Character] * 3), strict=True)
    return make_frame(
        (name, kind.of(event[k] for event in events)) for k, (name, kind) in enumerate(kinds)
    )


def _run(ctx: Context, sampler: Chains, iterations: int, is_traced: bool) -> tuple[Array, Array]:
    """The mean and variance of each column's imputations, by iteration and chain."""
    trace = ctx.write if is_traced and iterations else lambda text: None
    moments = np.full((2, len(sampler.variables), iterations, sampler.count), NA_REAL)
    moments[0] = np.nan
    sampler.start()
    trace("\n iter imp variable")
    for iteration in range(iterations):
        sampler.iterate(iteration + 1, trace)
        for place in sampler.targets:
            drawn = sampler.imputed[place]
            moments[0, place, iteration] = drawn.mean(axis=1) + (
                sampler.variables[place].coding is not None
            )
            if drawn.shape[1] > 1:
                moments[1, place, iteration] = drawn.var(axis=1, ddof=1)
    trace("\n")
    return moments[0], moments[1]


@r_function("mice")
def mice(
    ctx: Context,
    site: CallSite,
    data: Promise,
    m: float = 5,
    method: Character | None = None,
    predictorMatrix: Double | None = None,
    ignore: Unsupported = None,
    where: Unsupported = None,
    blocks: Unsupported = None,
    visitSequence: RValue | None = None,
    formulas: Unsupported = None,
    calltype: Unsupported = None,
    blots: Unsupported = None,
    post: Unsupported = None,
    defaultMethod: list[str] = USUAL_METHODS,
    maxit: int = 5,
    printFlag: bool = True,
    seed: float = NA_REAL,
    data_init: Unsupported = None,
    *,
    dots: LazyDots,
    donors: int = 5,
    remove_collinear: bool = True,
    remove_constant: bool = True,
) -> List:
    """Fill the gaps in a frame m times over, each column from the others."""
    dots.refuse("mice", [name for name in dots.named if name not in _OF_METHODS])
    dots.pass_over(ctx)
    if not math.isnan(seed):
        ctx.call("set.seed", seed)
    if not 1 <= m < math.inf or maxit < 0:
        raise RError(
            "Number of imputations (m) lower than 1." if maxit >= 0 else "'maxit' is negative",
            call=NULL,
        )
    frame = checked_frame(ctx, data.force())  # after the seed, as code there may draw too
    names, labels = column_names(frame), row_labels(frame).data
    usual = make_method(ctx, frame, defaultMethod=defaultMethod).to_list()
    methods, predictors = (
        chosen_methods(frame, method, usual),
        chosen_predictors(names, predictorMatrix),
    )
    variables = [_variable(ctx, name, column) for name, column in frame.items()]  # type: ignore[arg-type]
    events = left_out(variables, methods, predictors, remove_constant, remove_collinear)
    visits = chosen_visits(frame, visitSequence)
    for name, column, chosen in zip(names, frame.data, methods, strict=True):
        check_method(name, column, chosen)
    if maxit == 1 and isinstance(visitSequence, Character) and visitSequence.data[0] == "monotone":
        for step, place in enumerate(visits):  # one pass suffices if none looks ahead
            predictors[place, visits[step:]] = 0
    sampler = Chains(variables, methods, predictors != 0, visits, int(m), ctx, donors, events)
    means, spreads = _run(ctx, sampler, maxit, printFlag)
    if events:
        ctx.warn(f"Number of logged events: {len(events)}", NULL)
    chain_labels = (
        names,
        [str(step + 1) for step in range(maxit)] or None,
        [f"Chain {k + 1}" for k in range(int(m))],
    )
    gap_labels = [Character(labels[gaps]) for gaps in sampler.gaps]
    fields = {
        "data": frame,
        "imp": List.of(map(_imputations, frame.data, methods, sampler.imputed, gap_labels), names),
        "m": float(int(m)),
        "where": from_array(np.array([x.is_na() for x in frame.data]).T, labels, names),
        "call": site_call(site),
        "nmis": Integer.of(map(len, sampler.gaps), names),
        "method": Character.of(methods, names),
        "predictorMatrix": from_array(predictors, names, names),
        "visitSequence": [names[place] for place in visits],
        "ignore": np.zeros(row_count(frame), bool),
        "seed": seed,
        "iteration": float(maxit),
        "chainMean": from_array(means, *chain_labels),
        "chainVar": from_array(spreads, *chain_labels),
        "loggedEvents": _event_table(events),
    }
    return classed(fields, ["mids"])
