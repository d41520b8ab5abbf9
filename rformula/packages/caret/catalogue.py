"""What caret tells of its methods."""

import functools
from typing import Any

from rformula.models.learner import find_learner
from rformula.resampling.training.methods import METHODS, find_method
from rformula.runtime.binding import r_function
from rformula.values import List, Record, RValue, UnsupportedError, to_value
from rformula.values.frames import make_frame
from rformula.values.text.collation import collate
from rformula.values.text.patterns import compile_pattern

_CODE_FIELDS = ("library", "loop", "grid", "fit", "predict", "prob", "varImp", "levels", "sort")


def _refuse(name: str) -> None:
    raise UnsupportedError(f"rformula's methods are not R code, so getModelInfo() lacks '{name}'")


def description(name: str) -> dict[str, RValue]:
    method = find_method(name)
    kind = {"parameter": "character", "intercept": "logical"}.get(method.parameter, "numeric")
    row = {"parameter": method.parameter, "class": kind, "label": method.parameter_label}
    tasks = sorted(find_learner(method.learner).tasks, reverse=name not in ("rf", "knn"))
    return {
        "label": to_value(method.label),
        "type": to_value([task.title() for task in tasks]),
        "parameters": make_frame({heading: to_value(text) for heading, text in row.items()}),
    }


@r_function("getModelInfo")
def model_information(model: str | None = None, regex: bool = True) -> List:
    """The label, tasks and tuning parameter of those methods of ``train`` that rformula has."""
    names = [name for name in collate(METHODS) if name]
    if model is not None:
        names = [n for n in names if (compile_pattern(model).search(n) if regex else n == model)]
    if not names:
        raise UnsupportedError(f"rformula's train() has no method like '{model}'")
    code = {part: functools.partial(_refuse, part) for part in _CODE_FIELDS}
    return List.named({name: Record(None, {**description(name), **code}, []) for name in names})


@r_function("modelLookup")
def model_lookup(model: str | None = None) -> List:
    """The methods that ``train`` has here, with their parameters."""
    names = [model] if model else sorted(METHODS)
    methods = [find_method(name) for name in names]
    tasks = [find_learner(method.learner).tasks for method in methods]
    classifies = ["classification" in some for some in tasks]
    columns: dict[str, Any] = {
        "model": names,
        "parameter": [method.parameter for method in methods],
        "label": [method.parameter_label for method in methods],
        "forReg": ["regression" in some for some in tasks],
        "forClass": classifies,
        "probModel": classifies,
    }
    return make_frame({name: to_value(column) for name, column in columns.items()})
