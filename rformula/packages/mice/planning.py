"""Which columns mice imputes, by which method, from which others and in what order."""

from collections.abc import Sequence

import numpy as np

from rformula.models.imputation import chains
from rformula.models.imputation.chains import Event, Variable
from rformula.runtime.binding import Unsupported, r_function
from rformula.statistics.covariance import Method, covariance
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Double,
    List,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    from_array,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import is_factor, levels_of
from rformula.values.frames import (
    column_names,
    is_frame,
    is_table_shaped,
    row_count,
)

USUAL_METHODS = ["pmm", "logreg", "polyreg", "polr"]


def checked_frame(ctx: Context, data: RValue) -> List:
    if not is_frame(data) and len(data.attr("dim") or ()) != 2:
        raise RError("Data should be a matrix or data frame", call=NULL)
    frame = ctx.call("as.data.frame", data)
    assert isinstance(frame, List)
    if len(frame) < 2:
        raise RError("Data should contain at least two columns", call=NULL)
    if not row_count(frame):
        raise UnsupportedError("rformula's mice functions need data with rows")
    if any(is_table_shaped(x) or isinstance(x, List) for x in frame.data):
        raise RError("Cannot handle columns that are matrices or lists", call=NULL)
    return frame


def _usual_method(column: Vector, defaults: Sequence[str]) -> str:
    if isinstance(column, Logical) or len(levels_of(column)) == 2:
        return defaults[1]
    return defaults[2 + column.inherits("ordered")] if len(levels_of(column)) > 2 else defaults[0]


@r_function("make.method")
def make_method(
    ctx: Context,
    data: RValue,
    where: Unsupported = None,
    blocks: Unsupported = None,
    defaultMethod: list[str] = USUAL_METHODS,
) -> Character:
    """The method that mice would choose for each column."""
    frame = checked_frame(ctx, data)
    defaults = [*defaultMethod, *USUAL_METHODS[len(defaultMethod) :]]
    methods = [_usual_method(x, defaults) if x.is_na().any() else "" for x in frame.data]
    return Character.of(methods, column_names(frame))


@r_function("make.predictorMatrix")
def make_predictor_matrix(ctx: Context, data: RValue) -> Vector:
    """Every column predicts every other."""
    names = column_names(checked_frame(ctx, data))
    return from_array(1 - np.eye(len(names)), names, names)


@r_function("quickpred")
def quick_predictors(
    ctx: Context,
    data: RValue,
    mincor: Double | None = None,
    minpuc: Double | None = None,
    include: list[str] | None = None,
    exclude: list[str] | None = None,
    method: Method = "pearson",
) -> Vector:
    """As predictors, the columns that correlate with a column, or with its being missing."""
    frame = checked_frame(ctx, data)
    values, names = as_double(ctx.call("data.matrix", frame)).shaped(), column_names(frame)
    known = 1.0 * ~np.isnan(values)

    def strengths(x: Array) -> Array:
        found = np.zeros((len(names),) * 2)
        for row, column in np.ndindex(found.shape):
            pair = np.column_stack([x[:, row], values[:, column]])
            pair = pair[~np.isnan(pair).any(axis=1)]
            if not known[:, row].all() and len(pair) and np.ptp(pair, axis=0).all():
                found[row, column] = abs(covariance(pair, method=method, correlation=True)[0, 1])
        return found

    def limits(given: Double | None, usual: float) -> Array:
        return np.resize(usual if given is None else given.data, (len(names),) * 2).T

    chosen = np.maximum(strengths(values), strengths(known)) > limits(mincor, 0.1)
    usable_shares = (1 - known).T @ known / (1 - known).sum(axis=0)[:, None]
    chosen &= ~(usable_shares < limits(minpuc, 0)) & ~np.isin(names, exclude or [])
    chosen |= np.isin(names, include or [])
    return from_array(
        chosen * (1 - np.eye(len(names))) * (known.min(axis=0, initial=1) == 0)[:, None],
        names,
        names,
    )


def chosen_methods(frame: List, given: Character | None, usual: list[str]) -> list[str]:
    if given is None:
        return usual
    if len(given) not in (1, len(frame)):
        raise RError("Length of method differs from number of blocks", call=NULL)
    if given.names not in (None, frame.names):
        raise UnsupportedError("rformula's mice() needs 'method' in the order of the columns")
    chosen = np.resize(given.data, len(frame)).tolist()
    return [method if default else "" for method, default in zip(chosen, usual, strict=True)]


def check_method(name: str, column: Vector, method: str) -> None:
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
        raise UnsupportedError(
            f"Type mismatch for variable(s): {name}\nImputation method {method} cannot be used"
        )


def chosen_predictors(names: list[str], given: Double | None) -> Array:
    if given is None:
        return 1 - np.eye(len(names))
    if given.dim != (len(names), len(names)):
        raise RError("predictorMatrix must have a row and a column for each variable", call=NULL)
    matrix = given.shaped()
    for axis, labels in enumerate(dimnames_of(given)):
        if labels is not None:
            if unknown := set(labels.data) ^ set(names):
                raise RError(f"Names not found in data: {', '.join(sorted(unknown))}", call=NULL)
            if axis == 0 and labels.to_list() != names:  # it would change the order of the visits
                raise UnsupportedError(
                    "rformula's mice() needs the rows of 'predictorMatrix' in the data's order"
                )
            matrix = matrix.take([labels.to_list().index(name) for name in names], axis)
    return np.asarray(matrix * (1 - np.eye(len(names))))


def chosen_visits(frame: List, given: RValue | None) -> list[int]:
    names, places = column_names(frame), list(range(len(frame)))
    if given is None:
        return places
    if not len(given):
        raise RError("visitSequence names no column", call=NULL)
    if not isinstance(given, Character):
        wanted = [
            int(place) - 1 if 1 <= place <= len(names) else -1 for place in as_double(given).data
        ]
    else:
        rising = sorted(places, key=[column.is_na().sum() for column in frame.data].__getitem__)
        orders = {
            "roman": places,
            "arabic": places[::-1],
            "monotone": rising,
            "revmonotone": rising[::-1],
        }
        keywords = [word for word in orders if word.startswith(given.data[0] or "?")]
        wanted = [names.index(x) if x in names else -1 for x in given.data]
        wanted = (
            orders[keywords[0]] if len(given) == len(keywords) == 1 and -1 in wanted else wanted
        )
    if -1 in wanted:
        raise RError("visitSequence names a column that the data lack", call=NULL)
    return wanted


def left_out(
    variables: Sequence[Variable],
    methods: list[str],
    predictors: Array,
    constant: bool,
    collinear: bool,
) -> list[Event]:
    """Take constant and collinear columns out of the methods and predictors, and list them."""
    events = []

    def leave_out(place: int, reason: str) -> None:
        if predictors[:, place].any() or methods[place]:
            events.append(Event(0, 0, "", reason, variables[place].name))
        predictors[:, place] = 0
        if methods[place]:
            predictors[place], methods[place] = 0, ""

    for place in chains.constant_variables(variables) if constant else ():
        leave_out(place, "constant")
    among = np.flatnonzero(predictors.any(axis=0)).tolist() if collinear else []
    for place in chains.collinear_variables(variables, among):
        leave_out(place, "collinear")
    if events and not predictors.any():
        raise RError(
            "`mice` detected constant and/or collinear variables. "
            "No predictors were left after their removal.",
            call=NULL,
        )
    return events
