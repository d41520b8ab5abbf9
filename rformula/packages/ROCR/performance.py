"""``prediction`` and ``performance``."""

from typing import Any

import numpy as np

from rformula.runtime.binding import r_function, unsupported_argument
from rformula.statistics import cutoffs
from rformula.statistics.cutoffs import MEASURES, Counts
from rformula.values import (
    Array,
    Atomic,
    Character,
    Context,
    Double,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
    from_array,
)
from rformula.values.factors import as_factor, is_factor, levels_of, make_factor
from rformula.values.groups.grouping import match
from rformula.values.slots import S4Object
from rformula.values.text.collation import collate

_SINGLE = {
    "auc": "Area under the ROC curve", "aucpr": "Area under the Precision/Recall curve",
    "mxe": "Mean cross-entropy", "rmse": "Root-mean-square error",
}  # fmt: skip
_WEIGHTED = {"f": "Precision-Recall F measure", "cost": "Explicit cost"}
_LACKING = ("rch", "prbe", "cal", "sar", "ecost")


def _object(name: str, slots: dict[str, Any]) -> S4Object:
    return S4Object.of(name, slots).with_attr(
        "class", Character.of([name]).with_attr("package", Character.of(["ROCR"]))
    )


def _runs(x: RValue, what: str) -> list[Vector]:
    if isinstance(x, List) and all(isinstance(run, Atomic) for run in x.data):
        return list(x.data)
    if not isinstance(x, Atomic) or (is_factor(x) and what == "predictions"):
        raise RError(f"Format of {what} is invalid. It couldn't be coerced to a list.")
    return [x.like(column) for column in x.shaped().T] if len(x.dim or ()) == 2 else [x]


@r_function("prediction")
def prediction(
    predictions: RValue, labels: RValue, label_ordering: Character | None = None
) -> S4Object:
    """Counts of right and wrong classes at every cutoff, for one run or several."""
    scores, truths = _runs(predictions, "predictions"), _runs(labels, "labels")
    if any(run.is_na().any() for run in scores):
        raise RError("'predictions' contains NA.")
    if len(scores) != len(truths) or not scores:
        raise RError("Number of cross-validation runs must be equal for predictions and labels.")
    if any(len(a) != len(b) for a, b in zip(scores, truths, strict=True)):
        raise RError(
            "Number of predictions in each run must be equal to the number of labels for each run."
        )
    found = list(dict.fromkeys(level for run in truths for level in levels_of(as_factor(run))))
    is_text = isinstance(truths[0], Character) or (
        is_factor(truths[0]) and not truths[0].inherits("ordered")
    )
    levels = label_ordering.to_list() if label_ordering else collate(found) if is_text else found
    if len(found) != 2:
        raise RError(
            "Number of classes is not equal to 2.\nROCR currently supports only evaluation of "
            "binary classification tasks."
        )
    if len(levels) != 2 or set(levels) != set(found):
        raise RError("Label ordering does not match class labels.")
    if any(isinstance(run, Character | Logical) or is_factor(run) for run in scores):
        raise RError("Currently, only continuous predictions are supported by ROCR.")
    if any(np.isinf(run.data).any() for run in scores):
        raise unsupported_argument("prediction", "predictions", "infinite values")
    codes = [match(as_character(run), Character.of(levels)) for run in truths]
    if any((run < 0).any() for run in codes):
        raise RError("'labels' contains NA.")
    runs = [Counts.of(as_double(a).data, b == 1) for a, b in zip(scores, codes, strict=True)]
    slots = {
        "predictions": scores,
        "labels": [make_factor(run, levels, ordered=True) for run in codes],
        "cutoffs": [
            from_array(
                c.cutoffs, None if a.names_vector is None else ["", *a.names_vector.data[c.rows]]
            )
            for c, a in zip(runs, scores, strict=True)
        ],
        **{name: [getattr(c, name) for c in runs] for name in ("fp", "tp", "tn", "fn")},
        "n.pos": [Integer.of([c.tp[-1]]) for c in runs],
        "n.neg": [Integer.of([c.fp[-1]]) for c in runs],
        "n.pos.pred": [c.tp + c.fp for c in runs],
        "n.neg.pred": [c.tn + c.fn for c in runs],
    }
    return _object("prediction", slots)


def _single(measure: str, counts: Counts, scores: Array, labels: Vector, stop: float) -> float:
    if measure in ("auc", "aucpr"):
        return (
            cutoffs.roc_area(counts, stop)
            if measure == "auc"
            else cutoffs.precision_recall_area(counts)
        )
    truth = as_double(as_character(labels)).data
    if measure == "rmse":
        return float(np.sqrt(np.mean((scores - truth) ** 2)))
    if set(truth) != {0, 1} or not ((scores >= 0) & (scores <= 1)).all():
        raise RError(
            "Class labels need to be 0 and 1 and predictions between 0 and 1 for mean cross "
            "entropy."
        )
    return float(-np.mean(np.log(np.where(truth, scores, 1 - scores))))


@r_function("performance")
def performance(
    prediction_obj: RValue,
    measure: str,
    x_measure: str = "cutoff",
    *,
    fpr_stop: float = 1,
    alpha: float = 0.5,
    cost_fp: float = 1,
    cost_fn: float = 1,
) -> S4Object:
    """One measure at each cutoff, one against another, or a single number such as "auc"."""
    if lacking := [name for name in (measure, x_measure) if name in _LACKING]:
        raise unsupported_argument("performance", "measure", lacking[0])
    titles = {name: row[0] for name, row in MEASURES.items()} | _WEIGHTED | _SINGLE
    if (
        not isinstance(prediction_obj, S4Object)
        or not prediction_obj.inherits("prediction")
        or not {measure, x_measure} <= set(titles)
    ):
        raise RError(
            "Wrong argument types: First argument must be of type 'prediction'; second and "
            "optional "
            "third argument must be available performance measures!"
        )
    if x_measure in _SINGLE:
        raise RError(
            f"The performance measure {x_measure} can only be used as 'measure', because it has "
            "no cutoffs"
        )
    scores, labels, cuts = (
        prediction_obj.slot(name).data for name in ("predictions", "labels", "cutoffs")
    )
    runs = [Counts.of(as_double(a).data, b.data == 2) for a, b in zip(scores, labels, strict=True)]

    def values(name: str) -> list[Any]:
        if name == "f":
            return [cutoffs.f_measure(c, alpha) for c in runs]
        if name == "cost":
            return [(cost_fp * c.fp + cost_fn * c.fn) / c.size for c in runs]
        return list(cuts) if name == "cutoff" else [MEASURES[name][1](c) for c in runs]

    slots: dict[str, Any] = {
        "x.name": titles[x_measure],
        "y.name": titles[measure],
        "alpha.name": "none",
        "x.values": [],
        "y.values": [],
        "alpha.values": [],
    }
    if measure in _SINGLE:
        found = [
            _single(measure, c, as_double(a).data, b, fpr_stop)
            for c, a, b in zip(runs, scores, labels, strict=True)
        ]
        return _object(
            "performance", slots | {"x.name": "None", "y.values": [Double.of([x]) for x in found]}
        )
    if x_measure != "cutoff":
        slots |= {"alpha.name": "Cutoff", "alpha.values": [c.cutoffs for c in runs]}
    return _object(
        "performance", slots | {"x.values": values(x_measure), "y.values": values(measure)}
    )


@r_function("print.prediction", visibility="invisible")
def print_prediction(ctx: Context, x: S4Object) -> S4Object:
    sizes = [len(run) for run in x.slot("predictions").data]
    lengths = "equal" if len(set(sizes)) == 1 else "different"
    what = (
        f"{sizes[0]} data points"
        if len(sizes) == 1
        else f"{len(sizes)} cross validation runs ({lengths} lengths)"
    )
    ctx.write(f"A prediction instance\n  with {what}")
    return x


@r_function("print.performance", visibility="invisible")
def print_performance(ctx: Context, x: S4Object) -> S4Object:
    across, up, along = (x.slot(f"{part}.name").data[0] for part in ("x", "y", "alpha"))
    ctx.write("A performance instance\n")
    ctx.write(
        f"  '{up}'\n" if across == "None" else f"  '{across}' vs. '{up}' (alpha: '{along}')\n"
    )
    if len(runs := x.slot("y.values")) > 1:
        ctx.write(f"  for {len(runs)} cross validation runs ")
    elif across != "None":
        ctx.write(f"  with {len(runs.data[0])} data points")
    return x
