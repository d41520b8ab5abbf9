"""mice(), and the "mids" object that it gives."""

import math
from collections.abc import Sequence

import numpy as np

from rformula.formula.contrasts import default_family, find_contrast
from rformula.models.imputation import chains
from rformula.models.imputation.chains import Chains, Event, Variable
from rformula.runtime.binding import CallSite, Unsupported, r_function, site_call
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
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    coerce,
    from_array,
    to_value,
)
from rformula.values.attributes import dimnames_of, keep_attributes
from rformula.values.factors import is_factor, levels_of
from rformula.values.frames import (
    column_names,
    is_frame,
    is_table_shaped,
    make_frame,
    row_count,
    row_labels,
)

_USUAL_METHODS = ["pmm", "logreg", "polyreg", "polr"]


def checked_frame(ctx: Context, data: RValue) -> List:
    if not is_frame(data) and len(data.attr("dim") or ()) != 2:
        raise RError("Data should be a matrix or data frame", call=NULL)
    frame = ctx.call("as.data.frame", data)
    assert isinstance(frame, List)
    if len(frame) < 2:
        raise RError("Data should contain at least two columns", call=NULL)
    if any(is_table_shaped(x) or isinstance(x, List) for x in frame.data):
        raise RError("Cannot handle columns that are matrices or lists", call=NULL)
    return frame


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
    return Variable(name, values - 1, contrast.matrix, [name + end for end in contrast.names])


def _usual_method(column: Vector, defaults: Sequence[str]) -> str:
    if isinstance(column, Logical) or len(levels_of(column)) == 2:
        return defaults[1]
    return defaults[2 + column.inherits("ordered")] if len(levels_of(column)) > 2 else defaults[0]


@r_function("make.method")
def make_method(
    ctx: Context, data: RValue, *, defaultMethod: list[str] = _USUAL_METHODS
) -> Character:
    """The method that mice would choose for each column."""
    frame = checked_frame(ctx, data)
    defaults = [*defaultMethod, *_USUAL_METHODS[len(defaultMethod) :]]
    methods = [_usual_method(x, defaults) if x.is_na().any() else "" for x in frame.data]
    return Character.of(methods, column_names(frame))


@r_function("make.predictorMatrix")
def make_predictor_matrix(ctx: Context, data: RValue) -> Vector:
    """Every column predicts every other."""
    names = column_names(checked_frame(ctx, data))
    return from_array(1 - np.eye(len(names)), names, names)


def _chosen_methods(frame: List, given: Character | None, usual: list[str]) -> list[str]:
    if given is None:
        return usual
    if len(given) not in (1, len(frame)):
        raise RError("Length of method differs from number of blocks", call=NULL)
    chosen = np.resize(given.data, len(frame)).tolist()
    return [method if default else "" for method, default in zip(chosen, usual, strict=True)]


def _check_method(name: str, column: Vector, method: str) -> None:
    if method and method not in chains.METHODS:
        raise UnsupportedError(
            f'rformula\'s mice() lacks the method "{method}"',
            hint=f"It has {', '.join(chains.METHODS)}.",
        )
    is_binary = len(levels_of(column)) == 2 or set(column.data[~column.is_na()]) <= {0, 1}
    is_unsuited = (method in chains.NUMBER_METHODS and is_factor(column)) or (
        method == "logreg" and (not is_binary or len(levels_of(column)) > 2)
    )
    if is_unsuited:
        raise RError(
            f"Type mismatch for variable(s): {name}\nImputation method {method} cannot be used"
        )


def _chosen_predictors(names: list[str], given: Double | None) -> Array:
    if given is None:
        return 1 - np.eye(len(names))
    if given.dim != (len(names), len(names)):
        raise RError("predictorMatrix must have a row and a column for each variable", call=NULL)
    matrix = given.shaped()
    for axis, labels in enumerate(dimnames_of(given)):
        if labels is not None:
            if unknown := set(labels.data) ^ set(names):
                raise RError(f"Names not found in data: {', '.join(sorted(unknown))}", call=NULL)
            matrix = matrix.take([labels.to_list().index(name) for name in names], axis)
    return np.asarray(matrix * (1 - np.eye(len(names))))


def _chosen_visits(frame: List, given: RValue | None) -> list[int]:
    names, places = column_names(frame), list(range(len(frame)))
    if given is None:
        return places
    if not isinstance(given, Character):
        wanted = [
            int(place) - 1 if 1 <= place <= len(names) else -1 for place in as_double(given).data
        ]
    else:
        rising = sorted(places, key=lambda place: frame.data[place].is_na().sum())
        orders = {
            "roman": places,
            "arabic": places[::-1],
            "monotone": rising,
            "revmonotone": rising[::-1],
        }
        wanted = orders.get(given.data[0]) or [
            names.index(x) if x in names else -1 for x in given.data
        ]
    if -1 in wanted:
        raise RError("visitSequence names a column that the data lack", call=NULL)
    return wanted


def _left_out(variables: Sequence[Variable], methods: list[str], predictors: Array) -> list[Event]:
    """Take constant and collinear columns out of the methods and predictors, and list them."""
    events = []

    def leave_out(place: int, reason: str) -> None:
        if predictors[:, place].any() or methods[place]:
            events.append(Event(0, 0, "", reason, variables[place].name))
        predictors[:, place] = 0
        if methods[place]:
            predictors[place], methods[place] = 0, ""

    for place in chains.constant_variables(variables):
        leave_out(place, "constant")
    for place in chains.collinear_variables(
        variables, np.flatnonzero(predictors.any(axis=0)).tolist()
    ):
        leave_out(place, "collinear")
    if events and not predictors.any():
        raise RError(
            "`mice` detected constant and/or collinear variables. "
            "No predictors were left after their removal.",
            call=NULL,
        )
    return events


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
    data: RValue,
    m: float = 5,
    method: Character | None = None,
    predictorMatrix: Double | None = None,
    ignore: Unsupported = None,
    visitSequence: RValue | None = None,
    defaultMethod: list[str] = _USUAL_METHODS,
    maxit: int = 5,
    printFlag: bool = True,
    seed: float = NA_REAL,
    donors: int = 5,
) -> List:
    """Fill the gaps in a frame m times over, each column from the others."""
    if not math.isnan(seed):
        ctx.call("set.seed", seed)
    if not 1 <= m < math.inf or maxit < 0:
        raise RError(
            "Number of imputations (m) lower than 1." if maxit >= 0 else "'maxit' is negative",
            call=NULL,
        )
    frame = checked_frame(ctx, data)
    names, labels = column_names(frame), row_labels(frame).data
    usual = make_method(ctx, frame, defaultMethod=defaultMethod).to_list()
    methods, predictors = (
        _chosen_methods(frame, method, usual),
        _chosen_predictors(names, predictorMatrix),
    )
    variables = [_variable(ctx, name, column) for name, column in frame.items()]  # type: ignore[arg-type]
    events, visits = _left_out(variables, methods, predictors), _chosen_visits(frame, visitSequence)
    for name, column, chosen in zip(names, frame.data, methods, strict=True):
        _check_method(name, column, chosen)
    if maxit == 1 and isinstance(visitSequence, Character) and visitSequence.data[0] == "monotone":
        for step, place in enumerate(visits):  # one pass suffices if none looks ahead
            predictors[place, visits[step:]] = 0
    sampler = Chains(
        variables, methods, predictors != 0, visits, int(m), ctx.random, donors, events
    )
    means, spreads = _run(ctx, sampler, maxit, printFlag)
    if events:
        ctx.warn(f"Number of logged events: {len(events)}", NULL)
    chain_labels = (
        names,
        [str(step + 1) for step in range(maxit)] or None,
        [f"Chain {k + 1}" for k in range(int(m))],
    )
    parts = zip(frame.data, methods, sampler.imputed, sampler.gaps, strict=True)
    fields = {
        "data": frame,
        "imp": List.of(
            [_imputations(*part, Character(labels[gaps])) for *part, gaps in parts], names
        ),  # type: ignore[call-arg]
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
    return List.named({name: to_value(value) for name, value in fields.items()}, ["mids"])
