"""A fit's Python object as R values, and back, without pickle.

The outline is JSON; arrays and R values stand beside it in a list. Reading one only fills in the
fields of rformula's own data classes, and calls none of their code.
"""

import dataclasses
import importlib
import json
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np

from rformula.files.rds.moves import present_place
from rformula.values import Character, List, Raw, RValue, UnsupportedError

_LAYERS = tuple(
    f"rformula.{layer}."
    for layer in (
        "values",
        "tidy",
        "statistics",
        "formula",
        "models",
        "resampling",
        "plots",
        "packages",
    )
)
_COLLECTIONS = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}


def outline(payload: object) -> List:
    parts: list[RValue] = []
    text = json.dumps(_described(payload, parts))
    return List.of([Character.of([text]), *parts])


def rebuild(saved: List) -> Any:
    """Raises ValueError, or another Python error, for an outline that does not fit our classes."""
    text, *parts = saved.data
    return _rebuilt(json.loads(text.data[0]), parts)


def _field_names(kind: Any) -> list[str] | None:
    if not isinstance(kind, type) or not kind.__module__.startswith(_LAYERS):
        return None
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    return list(getattr(kind, "_fields", ())) or None


def _described(value: Any, parts: list[RValue]) -> Any:
    def stored(part: RValue) -> int:
        parts.append(part)
        return len(parts) - 1

    kind = type(value)
    if value is None or kind in (bool, int, str) or (kind is float and value == value):
        return value
    if isinstance(value, RValue):
        return ["value", stored(value)]
    if isinstance(value, np.ndarray) and value.dtype == object:
        return ["objects", value.shape, [_described(item, parts) for item in value.flat]]
    if isinstance(value, np.ndarray | np.generic | float):
        array = np.asarray(value)
        order: Any = "F" if np.isfortran(array) else "C"
        place = stored(Raw(np.frombuffer(array.tobytes(order), np.uint8)))
        return ["array", array.shape, np.lib.format.dtype_to_descr(array.dtype), order, place]
    if names := _field_names(kind):
        fields = {name: _described(getattr(value, name), parts) for name in names}
        return ["object", kind.__module__, kind.__name__, fields]
    if isinstance(value, Mapping):
        return ["dict", [[_described(x, parts) for x in pair] for pair in value.items()]]
    if kind in _COLLECTIONS.values():
        return [kind.__name__, [_described(item, parts) for item in value]]
    if kind in (range, slice):
        return [kind.__name__, value.start, value.stop, value.step]
    if "xgboost" in sys.modules and isinstance(value, sys.modules["xgboost"].Booster):
        return ["booster", stored(Raw(np.frombuffer(value.save_raw(), np.uint8)))]
    raise UnsupportedError(f"rformula cannot save an object that holds a {kind.__name__}")


def _rebuilt(description: Any, parts: list[Any]) -> Any:
    match description:
        case ["value", place]:
            return parts[place]
        case ["objects", shape, items]:
            return np.fromiter((_rebuilt(item, parts) for item in items), object).reshape(shape)
        case ["array", shape, dtype, order, place]:
            flat = np.frombuffer(parts[place].data.tobytes(), np.lib.format.descr_to_dtype(dtype))
            return flat.copy().reshape(shape, order=order)[()]
        case ["object", module, name, fields]:
            return _instance(module, name, {key: _rebuilt(x, parts) for key, x in fields.items()})
        case ["dict", pairs]:
            return {_rebuilt(key, parts): _rebuilt(item, parts) for key, item in pairs}
        case ["range" | "slice" as kind, *bounds]:
            return (range if kind == "range" else slice)(*bounds)
        case ["booster", place]:
            import xgboost

            return xgboost.Booster(model_file=bytearray(parts[place].data))
        case [kind, items]:
            return _COLLECTIONS[kind](_rebuilt(item, parts) for item in items)
    return description


def _instance(module: str, name: str, fields: dict[str, Any]) -> Any:
    module, name = present_place(module, name)
    kind: Any = module.startswith(_LAYERS) and getattr(importlib.import_module(module), name)
    if _field_names(kind) != list(fields):
        raise ValueError(f"{module}.{name} is not one of this version's classes")
    if issubclass(kind, tuple):
        return tuple.__new__(kind, fields.values())
    instance = object.__new__(kind)
    for field, value in fields.items():
        object.__setattr__(instance, field, value)
    return instance
