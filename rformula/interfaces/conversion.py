"""Python objects as R values, and back. docs/python.md has the table."""

import datetime
import inspect
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from rformula.interfaces.r_object import RObject
from rformula.models.fit import Fit as CoreFit
from rformula.runtime.arguments import Dots
from rformula.runtime.interpreter import Interpreter
from rformula.runtime.parameters import Binding
from rformula.values import (
    NULL,
    Atomic,
    Builtin,
    Character,
    Double,
    Integer,
    List,
    Logical,
    Record,
    RError,
    RValue,
    Vector,
    to_value,
)
from rformula.values.frames import is_frame

if TYPE_CHECKING:
    from types import ModuleType

_TIME_TYPES = datetime.date | datetime.timedelta | np.datetime64 | np.timedelta64
_PANDAS_CLASSES = ("factor", "Date", "POSIXct", "difftime")


def _tables() -> "ModuleType":
    from rformula.interfaces import pandas_tables

    return pandas_tables


def to_r(value: Any) -> RValue:
    if isinstance(value, RObject):
        return value.r_value
    if value is None or isinstance(value, RValue | bool | int | complex):
        return to_value(
            int(value) if isinstance(value, int) and not isinstance(value, bool) else value
        )
    if isinstance(value, str):
        return Character.of([str(value)])
    if isinstance(value, float):
        return Double.of([None if value != value else value])
    if isinstance(value, Mapping):
        return List.of([to_r(item) for item in value.values()], map(str, value))
    if isinstance(value, list | tuple | range | set | frozenset):
        return _sequence_to_r(list(value))
    if isinstance(value, np.ndarray | np.generic):
        return _array_to_r(np.asanyarray(value))
    if isinstance(value, _TIME_TYPES):
        return _sequence_to_r([value])
    if type(value).__module__.split(".")[0] in ("pandas", "polars", "pyarrow"):
        return _table_to_r(value)
    if callable(value):
        return python_function(value)
    raise TypeError(f"a {type(value).__name__} cannot be passed to R")


def _table_to_r(value: Any) -> RValue:
    import pandas as pd

    if hasattr(value, "to_pandas"):
        is_polars = type(value).__module__.startswith("polars")
        # Arrow types keep whole numbers and booleans that have gaps, and dates, as they are.
        options = (
            {"use_pyarrow_extension_array": True} if is_polars else {"types_mapper": pd.ArrowDtype}
        )
        value = value.to_pandas(**options)
    if value is pd.NA:
        return Logical.missing()
    if isinstance(value, pd.DataFrame):
        return _tables().frame_to_r(value, to_r)  # type: ignore[no-any-return]
    if not pd.api.types.is_list_like(value):
        raise TypeError(f"a {type(value).__name__} cannot be passed to R")
    return _tables().series_to_r(pd.Series(value), to_r)  # type: ignore[no-any-return]


def _sequence_to_r(items: list[Any]) -> RValue:
    is_flat = all(
        item is None or np.isscalar(item) or isinstance(item, _TIME_TYPES) or repr(item) == "<NA>"
        for item in items
    )
    if not items or not is_flat:
        return List.of([to_r(item) for item in items])
    return _array_to_r(np.fromiter(items, object, len(items)))


def _array_to_r(array: Any) -> RValue:
    import pandas as pd

    flat = array.ravel(order="F")
    if np.ma.isMaskedArray(flat):
        flat = np.array(flat.tolist(), object)
    vector: Vector = _tables().column_to_r(pd.Series(flat, copy=True), to_r)
    return vector.with_attr("dim", Integer.of(array.shape)) if array.ndim > 1 else vector


class _PythonBinding(Binding):
    def pickled(self, builtin: Builtin) -> tuple[Any, ...]:
        return python_function, (inspect.getclosurevars(self.python).nonlocals["function"],)


def python_function(function: Callable[..., Any]) -> Builtin:
    """A Python callable as an R function. Its exceptions become R errors."""
    name = getattr(function, "__name__", "FUN")

    def call(interpreter: Interpreter, dots: Dots) -> RValue:
        args = [to_python(value, interpreter) for value in dots.unnamed]
        named = {key: to_python(value, interpreter) for key, value in dots.named.items()}
        try:
            return to_r(function(*args, **named))
        except RError:
            raise
        except Exception as problem:
            raise RError(f"{type(problem).__name__} in Python: {problem}") from problem

    return Builtin(name, "Python", call, _PythonBinding(call, "visible", False, {}, ()))


def to_python(value: RValue, interpreter: Interpreter) -> Any:
    """The natural Python object; an `RObject` for what has none."""
    if value is NULL:
        return None
    if isinstance(value, Record) and isinstance(value.payload, CoreFit):
        from rformula.interfaces.fitted import Fit

        return Fit(value, interpreter)
    if value.inherits("ComparisonResults"):
        from rformula.interfaces.comparison import Comparison

        return Comparison(value, interpreter)
    is_plain_frame = is_frame(value) and value.classes[0] != "anova"
    is_plain = not value.is_object or any(map(value.inherits, _PANDAS_CLASSES))
    if not isinstance(value, Vector) or not (is_plain or is_plain_frame):
        return RObject(value, interpreter)
    if isinstance(value, List) and not is_plain_frame and value.dim is None:
        items, names = [to_python(item, interpreter) for item in value.data], value.names
        if names is None:
            return items
        if all(names) and len(set(names)) == len(names):
            return dict(zip(names, items, strict=True))
    if isinstance(value, Atomic) and not any(map(value.attr, ("names", "dimnames", "class"))):
        return _bare_to_python(value, interpreter)
    if len(value.dim or ()) > 2:
        return RObject(value, interpreter)
    result = to_pandas(value, interpreter)
    is_one_time = len(value) == 1 and not value.names and value.attr("levels") is None
    return result.iloc[0] if is_one_time and isinstance(value, Atomic) and not value.dim else result


def _bare_to_python(vector: Atomic, interpreter: Interpreter) -> Any:
    if len(vector) == 1 and vector.dim is None:
        return vector.to_list()[0]
    if isinstance(vector, Logical | Integer) and vector.is_na().any():
        if vector.dim is None:
            return _tables().column_to_pandas(vector, None)
        return np.array(vector.to_list(), object).reshape(vector.dim, order="F")
    dtype = {"logical": bool, "integer": np.int64}.get(vector.type_name, vector.dtype)
    return vector.shaped().astype(dtype)


def to_pandas(value: RValue, interpreter: Interpreter) -> Any:
    """A frame or matrix as a DataFrame, and a vector as a Series, whatever its class."""

    def convert(item: RValue) -> Any:
        return to_python(item, interpreter)

    if is_frame(value):
        return _tables().frame_to_pandas(value, convert)
    if not isinstance(value, Vector) or len(value.dim or ()) > 2:
        raise TypeError(f"an R object of type '{value.type_name}' has no table")
    if len(value.dim or ()) == 2:
        return _tables().matrix_to_pandas(value, convert)
    return _tables().vector_to_pandas(value, convert)
