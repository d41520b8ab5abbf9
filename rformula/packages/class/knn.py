"""Nearest neighbours."""

from rformula.models.neighbours.knn import KnnFit, KnnOptions, classify
from rformula.models.predictors import Predictors
from rformula.models.spec import ModelSpec
from rformula.runtime.binding import CallSite, Interpreter, r_function, unsupported_argument
from rformula.runtime.formula_methods import FormulaCall
from rformula.runtime.model_calls import is_described, record_view
from rformula.values import Array, Atomic, Call, Context, Double, Record, RError, RValue, Vector
from rformula.values.factors import as_factor, levels_of, make_factor


@r_function("knn")
def knn(
    interpreter: Interpreter,
    site: CallSite,
    train: RValue | None = None,
    test: RValue | None = None,
    cl: Vector | None = None,
    k: int | None = None,
    l: int | None = None,  # noqa: E741
    prob: bool = False,
    use_all: bool = True,
) -> RValue:
    """Classify each row of test by the vote of its k nearest rows of train."""
    spec = ModelSpec.of("knn", k=k, l=l)
    if not use_all:
        raise unsupported_argument("knn", "use.all", False)
    if is_described(interpreter, site) and (train is None or isinstance(train, Call)):
        return FormulaCall(site, train).fit(interpreter, spec)
    if train is None or test is None or cl is None:
        absent = "train" if train is None else "test" if test is None else "cl"
        raise RError(f'argument "{absent}" is missing, with no default')
    rows = Predictors.of(interpreter, test, vector_is_row=True).matrix()
    return _classes(interpreter, spec.settings(), train, cl, rows, prob)


@r_function("knn.cv")
def knn_cv(
    ctx: Context,
    train: RValue,
    cl: Vector,
    k: int = 1,
    l: int = 0,  # noqa: E741
    prob: bool = False,
) -> RValue:
    """Classify each row by its k nearest among the others."""
    return _classes(ctx, KnnOptions(k, l), train, cl, None, prob)


def _classes(
    ctx: Context, options: KnnOptions, train: RValue, cl: Vector, test: Array | None, prob: bool
) -> RValue:
    if not isinstance(cl, Atomic):
        raise RError("'train' and 'class' have different lengths", hint="'cl' must be a vector.")
    classes = as_factor(cl)
    _, winners, shares = classify(ctx, options, Predictors.of(ctx, train).matrix(), classes, test)
    return make_factor(winners, levels_of(classes)).with_attr(
        "prob", Double(shares) if prob else None
    )


@record_view.register
def knn_view(fit: KnnFit) -> Record:
    """R has no fitted knn; this stands for one that was made from a spec."""
    return Record(fit, {"call": fit.call, "k": lambda: fit.spec.settings().k}, ["knn"])


@r_function("predict.knn")
def predict_knn(ctx: Context, object: KnnFit, newdata: RValue) -> Vector:
    return object.predict(ctx, newdata)
