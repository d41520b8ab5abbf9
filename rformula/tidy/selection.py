"""The language that picks columns: ``c(a:c, -b, starts_with("x"), where(is.numeric))``."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from rformula.tidy.lambdas import as_function
from rformula.tidy.messages import absent, described, explained, past_the_end, repeated_names
from rformula.tidy.quosures import Named, Quosure, capture_all, quosure_of, runnable
from rformula.tidy.vectors import subscript_problem, unusable_subscript
from rformula.values import (
    MISSING,
    NULL,
    Atomic,
    Call,
    Character,
    Context,
    Double,
    Environment,
    Function,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Symbol,
    as_character,
    as_double,
)
from rformula.values.environments import DotArguments, as_promise
from rformula.values.factors import is_factor
from rformula.values.frames import column_names

Chosen = list[tuple[int, str | None]]
"""Zero-based positions, each with the new name that it was given, if any."""


@dataclass
class Selecting:
    """The frames that helpers such as ``starts_with`` choose from; the last is current."""

    stack: list[List] = field(default_factory=list)


def frame_on_offer(ctx: Context, helper: str) -> List:
    stack = ctx.state(Selecting).stack
    if not stack:
        raise RError(f"`{helper}()` must be used within a *selecting* function.")
    return stack[-1]


def names_on_offer(ctx: Context, helper: str) -> list[str]:
    return column_names(frame_on_offer(ctx, helper))


@contextmanager
def offering(ctx: Context, frame: List) -> Iterator[None]:
    stack = ctx.state(Selecting).stack
    stack.append(frame)
    try:
        yield
    finally:
        stack.pop()


def _union(left: Chosen, right: Chosen) -> Chosen:
    """A column is listed once, unless it has been given several names."""
    joined = list(left)
    present = {place for place, _ in left}
    for place, name in right:
        if place not in present or (
            name and (place, None) not in joined and (place, name) not in joined
        ):
            joined.append((place, name))
            present.add(place)
        elif name and (place, None) in joined:
            joined[joined.index((place, None))] = (place, name)
    return joined


def _without(left: Chosen, right: Chosen) -> Chosen:
    dropped = {place for place, _ in right}
    return [pair for pair in left if pair[0] not in dropped]


def _negated(expr: RValue) -> RValue | None:
    """The operand of a minus sign; ``-a:-c`` counts as ``-(a:c)``."""
    if isinstance(expr, Call) and expr.name == ":":
        ends = [_negated(end) for end in expr.args]
        return Call(expr.function, filter(None, ends)) if all(ends) else None
    is_minus = isinstance(expr, Call) and expr.name == "-" and len(expr.args) == 1
    return expr.args[0] if isinstance(expr, Call) and is_minus else None


class _Selector:
    def __init__(self, ctx: Context, frame: List, verb: str) -> None:
        self.ctx = ctx
        self.verb = verb
        self.frame = frame
        self.names = column_names(frame)
        self.everything: Chosen = [(place, None) for place in range(len(frame))]

    def combined(self, arguments: Iterable[tuple[str | None, Quosure]]) -> Chosen:
        chosen: Chosen | None = None
        for name, (expr, env) in arguments:
            if (operand := _negated(expr)) is not None:
                start = self.everything if chosen is None else chosen
                chosen = _without(start, self.walk(operand, env))
                continue
            found = self.walk(expr, env)
            if name:
                found = [
                    (place, f"{name}...{own}" if own else name + str(number) * (len(found) > 1))
                    for number, (place, own) in enumerate(found, 1)
                ]
            chosen = _union(chosen or [], found)
        return chosen or []

    def walk(self, expr: RValue, env: Environment) -> Chosen:
        expr, env = quosure_of(expr, env)
        if isinstance(expr, Symbol):
            if expr.name in self.names:
                return [(self._place_of(expr.name), None)]
            value = env.lookup(expr.name)
            if value is None or (isinstance(value, Function) and not expr.name.startswith("is")):
                raise absent([expr.name], self.verb)
            return self.from_value(value, Quosure(expr, env))
        if not isinstance(expr, Call):
            return self.from_value(expr, Quosure(expr, env))
        if expr.name in ("&&", "||"):
            raise RError(
                f"Can't use scalar `{expr.name}` in selections.\n"
                f"ℹ Do you need `{expr.name[0]}` instead?"
            )
        if expr.name == "c":
            return self.combined(self._arguments(expr, env))
        if (operand := _negated(expr)) is not None or expr.name == "!":
            return _without(self.everything, self.walk(operand or expr.args[0], env))
        if expr.name == "(":
            return self.walk(expr.args[0], env)
        if expr.name == "&" and all(
            isinstance(x, Symbol) and x.name in self.names for x in expr.args
        ):
            raise RError(
                "Can't take the intersection of two columns.\n"
                f"ℹ `{Quosure(expr, env).label}` is always an empty selection."
            )
        is_range = expr.name == ":" and all(isinstance(x, Integer | Double) for x in expr.args)
        if expr.name in (":", "&", "|", "/") and not is_range:
            return self._joined(expr.name, *(self.walk(side, env) for side in expr.args))
        if expr.name in ("$", "[[") and expr.args[0] is Symbol(".data"):
            member = expr.args[1] if expr.name == "$" else self.ctx.evaluate(expr.args[1], env)
            return self.from_value(as_character(member), Quosure(expr, env))
        code = Quosure(expr, env)
        with explained(self.ctx, lambda: [f"ℹ In argument: `{code.label}`."]):
            value = self.ctx.evaluate(runnable(expr), env)
        return self.from_value(value, code)

    def _arguments(self, call: Call, env: Environment) -> Named:
        arguments: Named = []
        for name, expr in call.arguments():
            if expr is Symbol("...") and isinstance(dots := env.lookup("..."), DotArguments):
                arguments += capture_all(
                    self.ctx, zip(dots.names, map(as_promise, dots.args), strict=True)
                )
            elif expr is not MISSING:
                arguments += capture_all(self.ctx, [(name, Promise(expr, env, None))])
        return arguments

    def _joined(self, operator: str, left: Chosen, right: Chosen) -> Chosen:
        if operator == "|":
            return _union(left, right)
        if operator != ":":
            outside = _without(left, right)
            return outside if operator == "/" else _without(left, outside)
        if not left or not right:
            raise RError("argument of length 0")
        start, end = left[0][0], right[0][0]
        step = 1 if start <= end else -1
        return [(place, None) for place in range(start, end + step, step)]

    def from_value(self, value: RValue, code: Quosure) -> Chosen:
        if value is NULL:
            return []
        if isinstance(value, List) and value.inherits("quosures"):
            return self.combined((name, quosure_of(x, code.env)) for name, x in value.items())
        if isinstance(value, Function):
            return [(place, None) for place in matching_columns(self.ctx, self.frame, value)]
        if isinstance(value, Atomic) and value.is_na().any():
            raise RError("Selections can't have missing values.")
        if problem := subscript_problem(value, "numeric or character"):
            raise unusable_subscript(f"{self.verb} columns", code.label, problem)
        if isinstance(value, Character) or is_factor(value):
            wanted = as_character(value).to_list()
            if unknown := [name for name in wanted if name not in self.names]:
                raise absent(unknown, self.verb)
            places = [*map(self._place_of, wanted)]
        else:
            numbers = as_double(value).data
            if beyond := [f"{x:.0f}" for x in abs(numbers) if x > len(self.names)]:
                raise past_the_end(beyond, len(self.names), self.verb)
            if (numbers < 0).any():
                if (numbers > 0).any():
                    raise RError("Selections can't have negative values.")
                return [pair for pair in self.everything if -pair[0] - 1 not in numbers]
            places = [int(number) - 1 for number in numbers]
        labels = as_character(value.attr("names") or NULL).to_list() or [""] * len(value)
        return _union(
            [], [(x, name or None) for x, name in zip(places, labels, strict=True) if x >= 0]
        )

    def _place_of(self, name: str) -> int:
        if self.names.count(name) > 1:
            raise repeated_names(self.names)
        return self.names.index(name)


def matching_columns(ctx: Context, frame: List, predicate: RValue) -> list[int]:
    function = as_function(ctx, predicate, ctx.global_env)
    answers = [ctx.call(function, column) for column in frame.data]
    for answer in answers:
        if not isinstance(answer, Logical) or len(answer) != 1 or answer.is_na()[0]:
            kind = described(answer, literal=False)
            raise RError(f"Predicate must return `TRUE` or `FALSE`, not {kind}.")
    return [place for place, x in enumerate(answers) if isinstance(x, Logical) and x.data[0]]


def _chosen(ctx: Context, frame: List, arguments: Named, verb: str) -> list[tuple[str, str | None]]:
    selector = _Selector(ctx, frame, verb)
    with offering(ctx, frame):
        return [(selector.names[place], name) for place, name in selector.combined(arguments)]


def select_columns(
    ctx: Context, frame: List, arguments: Named, verb: str = "select"
) -> list[tuple[str, str]]:
    """The chosen columns' present names, each with its name in the result."""
    return [(old, new or old) for old, new in _chosen(ctx, frame, arguments, verb)]


def selected_names(
    ctx: Context, frame: List, *arguments: Promise | None, may_name: bool = False
) -> list[str]:
    """The names that the arguments choose; one that was left out chooses nothing."""
    captured = capture_all(ctx, [(None, promise) for promise in arguments if promise])
    return unrenamed(ctx, frame, captured, may_name=may_name)


def unrenamed(ctx: Context, frame: List, arguments: Named, *, may_name: bool = False) -> list[str]:
    """With ``may_name`` a column may be given the name that it has."""
    chosen = _chosen(ctx, frame, arguments, "select")
    if any(new and not (may_name and new == old) for old, new in chosen):
        raise RError("Can't rename variables in this context.")
    return [name for name, _ in chosen]
