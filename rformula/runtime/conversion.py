"""From an R argument to what a parameter's annotation asks for.

RValue, or one of its classes   as it is, checked
Logical, Integer, Double        coerced from any of the three; NULL gives an empty vector
Character                       coerced as by as.character, with the attributes of plain values
Function                        also a function's name, as by match.fun
bool, int, float, str           a single value that is not NA (a float may be, unless a count)
Literal["a", "b"]               as by match.arg
list[str], list[int], ...       a vector as Python values; NA is None, and refused for int
any other class                 the Python object behind a Record
... | None                      None when the argument is NULL
"""

import functools
import math
import operator
import types
import typing
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

from rformula.runtime.arguments import unsupported_argument
from rformula.runtime.r_exports import choices_in_r
from rformula.values import (
    NULL,
    Atomic,
    Builtin,
    Call,
    Character,
    Double,
    Function,
    Integer,
    List,
    Logical,
    Number,
    RError,
    RValue,
    Symbol,
    Vector,
    as_character,
    coerce,
    unwrap,
)
from rformula.values.boxing import SCALAR_TYPES, box
from rformula.values.context import running
from rformula.values.errors import ArgumentError

if TYPE_CHECKING:
    from rformula.runtime.interpreter import Interpreter

Converter = Callable[[Any, "Interpreter"], Any]

# R's argument names mean the same from one function to the next.
_COUNTS = frozenset({"after", "n", "n.max", "prop", "steps"})
"""Floats only so that Inf can mean "all"."""
_FINITE = frozenset({
    "accuracy", "atom", "cex.caption", "cex.cor", "cex.id", "high.u.bias", "lag", "ndeltat",
    "shrink.sml", "stepFactor", "u5.bias", "vec.len",
})  # fmt: skip
_KNOWN_TEXTS = frozenset({"align", "as.is", "metric", "metrics", "package", "pkgs", "vars"})
_LENGTHS = frozenset({
    "length", "length.out", "max", "n", "ncol", "nlines", "nmax", "nrow", "nrows", "size", "width",
})  # fmt: skip
"""Integers that may be beyond R's: their functions take that as "all", or check the length."""


def converter(annotation: Any, name: str) -> Converter:
    """The conversion for one parameter; it takes boxed and unboxed values."""
    origin, members = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (types.UnionType, typing.Union):
        present = [member for member in members if member is not types.NoneType]
        if len(present) == len(members):
            return _checked(annotation, name)
        inner = converter(functools.reduce(operator.or_, present), name)
        return lambda value, interpreter: None if value is NULL else inner(value, interpreter)
    if origin is Literal:
        return lambda value, _: choose(box(value), members, name)
    if origin is list:
        return _items(members[0], name)
    if annotation is float and name in _FINITE | _COUNTS:
        return _known_number(name)
    if annotation in SCALAR_TYPES:
        return _scalar(annotation, name)
    if annotation in (Logical, Integer, Double):
        return _numbers(annotation, name)
    if annotation in _CONVERTERS:
        return _CONVERTERS[annotation]
    if issubclass(annotation, RValue):
        return _checked(annotation, name)
    return lambda value, _: unwrap(box(value), annotation)


def choose(value: RValue, choices: typing.Sequence[str], name: str = "arg") -> str:
    """The choice that a string starts, as ``match.arg`` finds it."""
    if value is NULL or (isinstance(value, Character) and value.to_list() == list(choices)):
        if not choices:
            raise RError("'arg' must be of length 1", hint="There are no choices.")
        return choices[0]
    if not isinstance(value, Character) or len(value) != 1:
        wanted = "of length 1" if isinstance(value, Character) else "NULL or a character vector"
        kind = RError if name == "arg" else ArgumentError
        raise kind(f"'arg' must be {wanted}", hint=f"The argument is '{name}'.")
    given = value.data[0]
    if (found := completion(given, choices)) is None:
        raise _unknown_choice(given or "", choices, name)
    return found


def completion(given: str | None, choices: typing.Sequence[str]) -> str | None:
    """The choice that equals the text, or else the only one that starts with it."""
    if given in choices:
        return str(given)
    starts = [choice for choice in choices if given and choice.startswith(given)]
    return starts[0] if len(starts) == 1 else None


def _unknown_choice(given: str, ours: typing.Sequence[str], name: str) -> RError:
    """A refusal if R's function has that choice, and else R's error."""
    function = getattr(getattr(running.get(), "site", None), "function", None)
    theirs = (
        choices_in_r(function.package, function.name, name) if isinstance(function, Builtin) else []
    )
    if isinstance(function, Builtin) and completion(given, theirs) is not None:
        return unsupported_argument(function.name.removesuffix(".default"), name, given)
    listed = ", ".join(f"“{choice}”" for choice in (theirs if set(ours) <= set(theirs) else ours))
    kind = RError if theirs or name == "arg" else ArgumentError
    return kind(f"'arg' should be one of {listed}", hint=f"'{name}' was given as \"{given}\".")


def _invalid(name: str, value: RValue, wanted: str) -> RError:
    return ArgumentError(
        f"invalid '{name}' argument",
        hint=f"It should be {wanted}, and is of type '{value.type_name}' and length {len(value)}.",
    )


def _checked(kind: Any, name: str) -> Converter:
    wanted = " or ".join(member.__name__.lower() for member in typing.get_args(kind) or [kind])

    def convert(raw: Any, _: "Interpreter") -> RValue:
        value = box(raw)
        if value is NULL and kind in (Vector, Atomic, List):
            return coerce(value, List if kind is List else Logical)
        if not isinstance(value, kind):
            raise _invalid(name, value, f"of the kind {wanted}")
        return value  # type: ignore[no-any-return]

    return convert


def _scalar(kind: type, name: str) -> Converter:
    wanted = {bool: "TRUE or FALSE", str: "one string"}.get(kind, "one number")

    bound = 2.0**53 if name in _LENGTHS else 2.0**31

    def convert(raw: Any, _: "Interpreter") -> Any:
        if type(raw) is kind:
            return raw
        if type(raw) is float and kind is int and raw == raw:
            if abs(raw) < bound:
                return int(raw)
            raise ArgumentError(
                f"invalid '{name}' argument", hint=f"{raw:g} is too large for an integer."
            )
        value = box(raw)
        if isinstance(value, Atomic) and len(value) == 1:
            if kind is str:
                item = as_character(value).data[0]
            elif kind is bool or not (isinstance(value, Character) or value.inherits("factor")):
                item = coerce(value, SCALAR_TYPES[kind]).to_list()[0]
            else:
                item = None
            if item is not None:
                return item
        raise _invalid(name, value, wanted)

    return convert


def _known_number(name: str) -> Converter:
    scalar, is_finite = _scalar(float, name), name in _FINITE

    def convert(raw: Any, interpreter: "Interpreter") -> float:
        number: float = scalar(raw, interpreter)
        if math.isnan(number) or (is_finite and math.isinf(number)):
            wanted = "a finite number" if is_finite else "a number, not NA"
            raise ArgumentError(f"invalid '{name}' argument", hint=f"It should be {wanted}.")
        return number

    return convert


def _items(kind: type, name: str) -> Converter:
    vector = converter(SCALAR_TYPES[kind], name)

    def convert(raw: Any, interpreter: "Interpreter") -> list[Any]:
        items: list[Any] = vector(raw, interpreter).to_list()
        if (kind is int or name in _KNOWN_TEXTS) and None in items:
            raise ArgumentError(f"invalid '{name}' argument", hint="It should hold no NA.")
        return items

    return convert


def first_of(vector: Vector, name: str) -> Any:
    """The first element of an argument, as ``to_list`` gives it. An empty one is an R error."""
    if not len(vector):
        raise _invalid(name, vector, "one value")
    return vector.to_list()[0]


def names_in(value: RValue, complaint: str, *, single: bool = False) -> list[str]:
    """Names of variables or functions. Unlike other text they are never coerced, and NA is one."""
    if not isinstance(value, Character) or (single and len(value) != 1):
        raise RError(complaint)
    return ["NA" if name is None else name for name in value.data]


def _numbers(kind: type[Vector], name: str) -> Converter:
    def convert(raw: Any, _: "Interpreter") -> RValue:
        value = box(raw)
        if not isinstance(value, Number) and value is not NULL:
            raise _invalid(name, value, "logical" if kind is Logical else "numeric")
        if value.attributes and value.inherits("factor"):
            raise ArgumentError(
                f"invalid '{name}' argument", hint="It should be numeric, not a factor."
            )
        return coerce(value, kind)

    return convert


def _text(raw: Any, interpreter: "Interpreter") -> Character:
    value = box(raw)
    if isinstance(value, Character):
        return value
    if value.is_object or isinstance(value, List | Call):
        value = interpreter.call("as.character", value)
    return as_character(value)


def function_named(name: str, interpreter: "Interpreter") -> Function:
    """As ``match.fun`` finds it."""
    search_path = interpreter.search_path
    if found := search_path.find_function(name, interpreter.site.env):
        return found
    error = search_path.not_found(name)
    raise RError(f"object '{name}' of mode 'function' was not found") if error.catchable else error


def _function(raw: Any, interpreter: "Interpreter") -> Function:
    value = box(raw)
    if isinstance(value, Function):
        return value
    if isinstance(value, Symbol) or (isinstance(value, Character) and len(value) == 1):
        return function_named(as_character(value).data[0] or "NA", interpreter)
    raise RError(f"an object of type '{value.type_name}' is not a function, character or symbol")


_CONVERTERS: dict[type, Converter] = {
    RValue: lambda value, _: box(value),
    Character: _text,
    Function: _function,
}
