"""How tightly each operator binds, so that deparsing knows where parentheses are needed."""

from rformula.values import Call, Complex, Double, Integer, RValue

_LEVELS = [
    "?", "function if for while repeat", "=", "<- <<- :=", "~", "| ||", "& &&", "!",
    "== != < > <= >=", "+ -", "* /", "%% |>", ":", "sign", "^", "$ @ [ [[", ":: :::",
]  # fmt: skip
_RANKS = {name: rank for rank, names in enumerate(_LEVELS) for name in names.split()}
_KEYWORDS = frozenset(_LEVELS[1].split())
_PREFIX = frozenset({"-", "+", "!", "~"})
_RIGHT_ASSOCIATIVE = frozenset({"^", "=", "<-", "<<-"})
_NOT_INFIX = _KEYWORDS | {"!", "sign", "[", "[[", "?", ":=", "|>"}
POSTFIX_RANK = _RANKS["$"]


def is_special(name: str) -> bool:
    """Whether it is an operator of the form ``%name%``."""
    return len(name) > 1 and name[0] == name[-1] == "%"


def is_infix(call: Call) -> bool:
    name = call.name or ""
    if is_special(name):
        return len(call.args) == 2 and not any(call.names)
    return len(call.args) == 2 and name in _RANKS and name not in _NOT_INFIX


def is_prefix(call: Call) -> bool:
    return len(call.args) == 1 and call.name in _PREFIX


def rank(call: Call) -> int | None:
    """None for a call that is closed on both sides, such as ``f(x)``."""
    name = call.name or ""
    if is_prefix(call):
        return _RANKS["sign" if name in "+-" else name]
    if is_infix(call) or name in _KEYWORDS:
        return _RANKS["%%" if is_special(name) else name]
    return None


def needs_parentheses(operand: RValue, outer: int, operator: str, *, on_left: bool) -> bool:
    """Whether the operand would attach differently if it were written bare."""
    if isinstance(operand, Integer | Double) and len(operand) == 1:
        is_negative = bool(operand.data[0] < 0 and not operand.is_na()[0])
        return on_left and outer > _RANKS["sign"] and is_negative
    if isinstance(operand, Complex) and len(operand) == 1:
        return outer > _RANKS["+"] or (outer == _RANKS["+"] and not on_left)
    inner = rank(operand) if isinstance(operand, Call) else None
    if inner is None or not isinstance(operand, Call):
        return False
    if not is_infix(operand):  # open to the right only
        return on_left and outer > inner
    if inner == outer:
        return inner == _RANKS["=="] or on_left == (operator in _RIGHT_ASSOCIATIVE)
    return inner < outer
