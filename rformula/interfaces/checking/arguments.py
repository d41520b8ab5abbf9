"""Named arguments that a function of ours would refuse.

The class of a value is seldom known before the run, so an argument passes if any method that
the call could reach takes it.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

from rformula.interfaces.checking.alternatives import spelling_advice
from rformula.interfaces.checking.findings import Problem
from rformula.interfaces.checking.outline import Outline, Use, callee
from rformula.runtime import registry
from rformula.runtime.matching import match_arguments
from rformula.runtime.parameters import is_default_in_r, is_unused_in_r
from rformula.values import MISSING, Builtin, Call, RError

Fate = Literal["honoured", "dots", "refused", "unknown"]


def argument_problems(
    outline: Outline, use: Use, functions: Sequence[Builtin]
) -> Iterator[Problem]:
    """``functions`` are those of ours that the called name could mean."""
    call, name = use.call, functions[0].name
    is_generic = any(function.dispatch for function in functions)
    if is_generic and any(own.startswith(f"{name}.") for own in outline.assigned):
        return
    known = _known_method(outline, use, name) if is_generic else None
    for place, (argument, value) in enumerate(call.arguments()):
        if not argument or value is MISSING:
            continue
        reachable = [known] if known else list(functions)
        fates = [_fate(function, call, place) for function in reachable]
        if "honoured" in fates or "dots" in fates:
            continue
        if use.is_guarded and all(is_unused_in_r(function, call.names) for function in reachable):
            continue
        if is_generic and not known:
            methods = _methods(name, use)
            others = [_fate(method, call, place) for method in methods]
            if "honoured" in others or ("dots" in others and "refused" not in fates):
                continue
            reachable += methods
        takes = [
            formal
            for function in reachable
            for formal in function.binding.formals
            if formal not in function.binding.refused
        ]
        message = f"{name}() does not support the argument '{argument}'"
        advice = None if "refused" in fates else spelling_advice(argument, takes)
        yield Problem("argument", argument, message, advice)


def _fate(function: Builtin, call: Call, place: int) -> Fate:
    binding = function.binding
    try:
        sources = match_arguments(binding.formals, call.names).sources
    except RError:  # ambiguous or repeated, which is an error in R too
        return "dots"
    if place in sources:
        name = binding.formals[sources.index(place)]
        is_taken = name not in binding.refused or is_default_in_r(function, name, call.args[place])
        return "honoured" if is_taken else "refused"
    return "dots" if "..." in binding.formals else "unknown"


def _methods(generic: str, use: Use) -> list[Builtin]:
    first = use.call.args[0]
    is_formula = isinstance(first, Call) and first.name == "~" and not use.is_piped
    if (
        is_formula
        and not use.call.names[0]
        and (own := registry.find_builtin(f"{generic}.formula"))
    ):
        return [own]
    names = [name for name in registry.functions() if name.startswith(f"{generic}.")]
    return [method for method in map(registry.find_builtin, names) if method]


def _known_method(outline: Outline, use: Use, generic: str) -> Builtin | None:
    """``predict.lm`` for ``predict(m)``, where ``m`` only ever comes from ``lm()``."""
    call = use.call
    if use.is_piped or not call.args or call.names[0]:
        return None
    values = outline.values_of(call.args[0], use)
    makers = {callee(value)[1] if isinstance(value, Call) else None for value in values}
    maker = makers.pop() if len(makers) == 1 else None
    if maker is None or outline.defines(maker, use):
        return None
    return registry.find_builtin(f"{generic}.{maker}")
