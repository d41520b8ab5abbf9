"""``options``, and the checks on those that R itself reads."""

from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.runtime.calls import MAX_CALL_DEPTH
from rformula.runtime.conversion import names_in
from rformula.values import NULL, Character, Integer, List, Number, RError, RValue, as_integer
from rformula.values.identity import identical
from rformula.values.text.collation import collate
from rformula.values.vectors import MAX_INTEGER

_RANGES = {"digits": (0, 22), "width": (10, 10000), "expressions": (25, 500_000)}
_LEAST = {"max.print": 1, "warn": -MAX_INTEGER, "scipen": -MAX_INTEGER}
_TEXT_LENGTHS = {"OutDec": 1, "contrasts": 2}
_PERMANENT = {*_RANGES, *_LEAST, *_TEXT_LENGTHS} - {"scipen", "contrasts"}
_NOT_FOLLOWED = frozenset({
    "deparse.cutoff", "echo", "encoding", "error", "keep.source", "matprod", "show.error.messages",
    "str", "ts.eps", "warning.expression", "warnPartialMatchArgs", "warnPartialMatchAttr",
    "warnPartialMatchDollar", "nwarnings", "warning.length",
})  # fmt: skip


def _checked(name: str, value: RValue) -> RValue:
    if value is NULL:
        if name in _PERMANENT:
            raise RError(f"option '{name}' cannot be deleted")
        return value
    number = as_integer(value).to_list()[0] if isinstance(value, Number) and len(value) else None
    if name in _RANGES:
        low, high = _RANGES[name]
        if number is None or not low <= number <= high:
            raise RError(
                f"invalid '{name}' parameter, allowed {low or 1}...{high}"
            )  # yet 0 is taken
        return Integer.of([number])
    if name == "scipen" and number is None:
        raise RError("invalid 'scipen'")
    is_bad_number = name in _LEAST and (number is None or number < _LEAST[name])
    is_text = isinstance(value, Character) and len(value) == _TEXT_LENGTHS.get(name)
    if is_bad_number or (name in _TEXT_LENGTHS and not is_text):
        raise RError(f"invalid value for '{name}'")
    return as_integer(value) if name in _LEAST else value


def _set(interpreter: Interpreter, name: str, value: RValue) -> None:
    value, old = _checked(name, value), interpreter.options.get(name, NULL)
    if name in _NOT_FOLLOWED and not identical(value, old):
        interpreter.note(f"rformula does not follow the option '{name}'")
    if name == "stringsAsFactors" and isinstance(value, Number) and value.to_list() == [True]:
        interpreter.warn("'options(stringsAsFactors = TRUE)' is deprecated and will be disabled")
    if name == "expressions":
        interpreter.max_depth = min(as_integer(value).to_list()[0], MAX_CALL_DEPTH)
    if value is NULL:
        interpreter.options.pop(name, None)
    else:
        interpreter.options[name] = value


@r_function("options", visibility="keep")
def options(interpreter: Interpreter, dots: Dots) -> List:
    current = interpreter.options
    requests = dots.items()
    if len(requests) == 1 and not requests[0][0] and isinstance(requests[0][1], List):
        requests = list(requests[0][1].items())
    elif not requests:
        requests = [(None, Character.of([name])) for name in collate(current)]
    previous: dict[str, RValue] = {}
    for name, value in requests:
        if name:
            previous[name] = current.get(name, NULL)
            _set(interpreter, name, value)
        elif isinstance(value, Character) and len(value):
            previous[value.data[0]] = current.get(value.data[0], NULL)
        elif value is not NULL:
            raise RError("invalid argument")
    interpreter.visible = not any(name for name, _ in requests)
    return List.named(previous)


@r_function("getOption")
def get_option(interpreter: Interpreter, x: RValue, default: RValue = NULL) -> RValue:
    (name,) = names_in(x, "'x' must be a character string", single=True)
    return interpreter.options.get(name, default)
