"""The calls that a script would make, and the names that it defines."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rformula.syntax.parser import Statement
from rformula.values import NULL, Atomic, Call, Character, List, Logical, RValue, Symbol
from rformula.values.errors import Position
from rformula.values.language import symbols_in

_ASSIGNMENTS = ("<-", "=", "<<-", "assign", "delayedAssign", "for", "%<>%")
_QUOTING = (
    "quote",
    "bquote",
    "substitute",
    "expression",
    "alist",
    "~",
    "?",
    "help",
    "expr",
    "quo",
    "join_by",
)
_PIPES = ("%>%", "%<>%", "%T>%")
_APPLYING = {"lapply": 1, "sapply": 1, "vapply": 1, "apply": 2, "tapply": 2, "do.call": 0}
"""The place of the function among the arguments."""


class Use(NamedTuple):
    call: Call
    position: Position
    parameters: frozenset[str] = frozenset()
    """Those of the functions that enclose the call."""
    is_guarded: bool = False
    """Whether R's own errors are caught here."""
    is_piped: bool = False


def text_of(expr: RValue | None) -> str | None:
    """A string constant's value."""
    return expr.data[0] if isinstance(expr, Character) and len(expr) == 1 else None


def name_of(expr: RValue | None) -> str | None:
    """A name, whether or not it is in quotes."""
    return expr.name if isinstance(expr, Symbol) else text_of(expr)


def is_false(expr: RValue | None) -> bool:
    return expr is Symbol("F") or (isinstance(expr, Logical) and expr.to_list() == [False])


def callee(call: Call) -> tuple[str | None, str | None]:
    """The package, if it is written, and the function's name."""
    function = call.function
    if isinstance(function, Call) and function.name in ("::", ":::") and len(function.args) == 2:
        return name_of(function.args[0]), name_of(function.args[1])
    return None, name_of(function)


def _without_injected_name(expr: RValue) -> RValue:
    """The value of dplyr's ``"{name}" := value``."""
    return expr.args[-1] if isinstance(expr, Call) and expr.name == ":=" and expr.args else expr


class Outline:
    def __init__(self) -> None:
        self.uses: list[Use] = []
        self.catching = {"try", "tryCatch"}
        """With the script's functions that call these, as they may run an argument inside."""
        self.assigned: dict[str, list[RValue]] = defaultdict(list)
        """The code of each value that a name is given; NULL where it is changed in part."""

    def add(self, statement: Statement, *, is_guarded: bool = False) -> None:
        if isinstance(statement.expr, Call):
            pending = [Use(statement.expr, statement.position, is_guarded=is_guarded)]
            while pending:
                use = pending.pop()
                use = use._replace(position=use.call.position or use.position)
                self.uses.append(use)
                pending += reversed(list(self._inner_uses(use)))

    def _inner_uses(self, use: Use) -> Iterator[Use]:
        call, name = use.call, callee(use.call)[1]
        use, args = use._replace(is_piped=False), list(call.args)
        if name in _QUOTING:
            return
        args = list(map(_without_injected_name, args))
        if name == "function" and args and isinstance(args[0], List):
            use = use._replace(parameters=use.parameters | set(args[0].names or ()))
            args = [*args[0].data, *args[1:]]
        elif name in self.catching:
            use = use._replace(is_guarded=True)
        elif name == "if" and args and is_false(args[0]):
            args = args[2:]
        elif name in _PIPES and len(args) == 2:
            target = args.pop()
            piped = target if isinstance(target, Call) else Call(target)
            yield use._replace(call=piped, is_piped=True)
        if name in _ASSIGNMENTS and len(call.args) >= 2:
            args = [*self._assign(call), *args[1:]]
        for key, value in call.arguments():  # as in list(f = function(x) x), for with()
            if key and key != "FUN" and isinstance(value, Call) and value.name == "function":
                self.assigned[key].append(value)
        if callee(call)[1] is None:
            args.insert(0, call.function)
        yield from (use._replace(call=arg) for arg in args if isinstance(arg, Call))

    def _assign(self, call: Call) -> Iterator[RValue]:
        """Record the variable, and give the calls that stand on the left."""
        target, value = call.args[:2]
        if call.name == "%<>%":
            target, value = call.args[0], NULL
        elif call.name in ("assign", "delayedAssign") and isinstance(target, Call):
            yield target
            return
        while isinstance(target, Call) and target.args:
            setter = Symbol(f"{target.name}<-") if target.name else target.function
            yield Call(setter, target.args[1:], target.names[1:], position=target.position)
            target, value = target.args[0], NULL
        if name := name_of(target):
            is_function = isinstance(value, Call) and value.name == "function"
            if is_function and self.catching.intersection(symbols_in(value, functions=True)):
                self.catching.add(name)
            self.assigned[name].append(Symbol("element") if call.name == "for" else value)

    def defines(self, name: str, use: Use) -> bool:
        """Whether it may be the script's own function, which ``tree <- tree(y ~ x)`` is not."""
        return name in use.parameters or any(
            not (value is NULL or isinstance(value, Atomic))
            and not (isinstance(value, Call) and callee(value)[1] == name)
            for value in self.assigned.get(name, ())
        )

    def values_of(self, expr: RValue | None, use: Use) -> list[RValue]:
        """The code that an argument stands for, looking through a variable."""
        if isinstance(expr, Symbol):
            return [] if expr.name in use.parameters else self.assigned.get(expr.name, [])
        return [] if expr is None else [expr]

    def strings(self, expr: RValue | None, use: Use) -> list[str]:
        """The text of a constant, of ``c()`` of constants, or of a variable set once to either."""
        values = self.values_of(expr, use)
        if len(values) != 1:
            return []
        items = values[0].args if isinstance(values[0], Call) and values[0].name == "c" else values
        return [text for text in map(text_of, items) if text]

    def applied_function(self, use: Use) -> str | None:
        """The ``f`` of ``sapply(x, f)``, unless it is a variable of the script's."""
        call = use.call
        if call.name not in _APPLYING or self.defines(call.name, use):
            return None
        place = _APPLYING[call.name] - use.is_piped
        is_plain = 0 <= place < len(call.args) and not any(call.names[: place + 1])
        name = name_of(call.argument("FUN") or (call.args[place] if is_plain else None))
        return None if name in self.assigned or name in (".", "...") else name
