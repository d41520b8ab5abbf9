"""``getModelInfo``."""

import functools

from rformula.models.learner import find_learner
from rformula.resampling.training.methods import METHODS, find_method
from rformula.runtime.binding import r_function
from rformula.values import List, Record, UnsupportedError, to_value
from rformula.values.frames import make_frame
from rformula.values.text.collation import collate
from rformula.values.text.patterns import compile_pattern

_CODE_FIELDS = ("library", "loop", "grid", "fit", "predict", "prob", "varImp", "levels", "sort")


def _refuse(name: str) -> None:
    raise UnsupportedError(f"rformula's methods are not R code, so getModelInfo() lacks '{name}'")


def _description(name: str) -> Record:
    method = find_method(name)
    kind = "character" if method.parameter == "parameter" else "numeric"
    row = {"parameter": method.parameter, "class": kind, "label": method.parameter_label}
    fields = {
        "label": to_value(method.label),
        "type": to_value(sorted(task.title() for task in find_learner(method.learner).tasks)),
        "parameters": make_frame({heading: to_value(text) for heading, text in row.items()}),
    }
    return Record(
        method, {**fields, **{f: functools.partial(_refuse, f) for f in _CODE_FIELDS}}, []
    )


@r_function("getModelInfo")
def model_information(model: str | None = None, regex: bool = True) -> List:
    """The label, tasks and tuning parameter of those methods of ``train`` that rformula has."""
    names = [name for name in collate(METHODS) if name]
    if model is not None:
        names = [n for n in names if (compile_pattern(model).search(n) if regex else n == model)]
    if not names:
        raise UnsupportedError(f"rformula's train() has no method like '{model}'")
    return List.named({name: _description(name) for name in names})
