"""Workflows, and grids of their variants."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rformula.packages.performanceEstimation.tasks import checked
from rformula.printing.reports.experiments import WORKFLOW_HINT, workflow_text
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.values import (
    NULL,
    Call,
    Character,
    Context,
    Environment,
    Integer,
    List,
    RError,
    RValue,
    Symbol,
    Vector,
)
from rformula.values.frames import is_frame
from rformula.values.indexing.extraction import element
from rformula.values.slots import S4Object
from rformula.values.text.patterns import compile_pattern

Arguments = Sequence[tuple[str, RValue]]

_STANDARD = (None, "standardWF", "timeseriesWF")
_MAX_VARIANTS = 100_000


def call_by_name(
    ctx: Context, env: Environment, name: str, values: Iterable[RValue], named: Arguments = ()
) -> RValue:
    """``do.call``: the function is the user's if there is one, and code among the values runs."""
    return ctx.evaluate(call_of(name, values, named), env)


def call_of(name: str, values: Iterable[RValue], named: Arguments = ()) -> Call:
    package, _, bare = name.rpartition("::")
    function = Call.to("::", Symbol(package), Symbol(bare)) if package else Symbol(name)
    pairs = [*(("", value) for value in values), *named]
    return Call(function, [value for _, value in pairs], [label for label, _ in pairs])


def _parameters(pairs: Arguments) -> List:
    names = [name for name, _ in pairs]
    return List.of([value for _, value in pairs], names if any(names) else None)


def _text(parameters: List, name: str) -> str:
    value = parameters.get(name)
    if not isinstance(value, Character) or len(value) != 1:
        raise RError(f"a standard workflow needs '{name}', given as one string")
    return str(value.data[0])


def _workflow(function: str | None, parameters: List, name: str | None, deps: RValue) -> S4Object:
    if function in (None, "standardWF"):
        is_series = parameters.get("type") is not None
        parts = ["learner", "type"] if is_series else ["learner"]
        name = name or ".".join(_text(parameters, part) for part in parts)
        function = "timeseriesWF" if is_series else "standardWF"
    slots = {"name": name or function, "func": function, "pars": parameters, "deps": deps}
    return S4Object.of("Workflow", slots)


@r_function("Workflow", rename={"name": "wfID"})
def workflow(
    wf: str | None = None, *, dots: Dots, name: str | None = None, deps: RValue = NULL
) -> S4Object:
    """The name of a function that learns and predicts, by default standardWF, and its arguments."""
    return _workflow(wf, _parameters([(n or "", value) for n, value in dots.items()]), name, deps)


class _Axis(NamedTuple):
    argument: int
    member: int | None
    """Of a list argument."""
    values: list[RValue]


def _is_opened(value: RValue) -> bool:
    return isinstance(value, List) and not is_frame(value)


def _axes(arguments: Arguments, whole: Sequence[str]) -> list[_Axis]:
    patterns, axes = [compile_pattern(pattern) for pattern in whole], []
    for place, (name, value) in enumerate(arguments):
        members: list[tuple[int | None, str, RValue]] = [(None, name, value)]
        if isinstance(value, List) and _is_opened(value):
            members = [
                (m, f"{name}.{label}", item) for m, (label, item) in enumerate(value.items())
            ]
        for member, label, item in members:
            is_whole = any(pattern.search(label) for pattern in patterns)
            if isinstance(item, Vector) and len(item) > 1 and not is_whole:
                values = [element(item, [Integer.of([n + 1])]) for n in range(len(item))]
                axes.append(_Axis(place, member, values))
    return axes


def _variant(arguments: Arguments, axes: Sequence[_Axis], choice: Iterable[RValue]) -> List:
    chosen = list(arguments)
    for (place, member, _), value in zip(axes, choice, strict=True):
        name, given = chosen[place]
        if isinstance(given, List) and member is not None:
            items = given.data.copy()
            items[member] = value
            value = List(items, given.attributes)
        chosen[place] = name, value
    lists_first = sorted(range(len(chosen)), key=lambda place: not _is_opened(arguments[place][1]))
    return _parameters([chosen[place] for place in lists_first])


def numbered(stems: Sequence[str]) -> list[str]:
    """Names that occur more than once get .v1, .v2 and so on."""
    totals, seen, names = Counter(stems), Counter[str](), []
    for stem in stems:
        seen[stem] += 1
        names.append(f"{stem}.v{seen[stem]}" if totals[stem] > 1 else stem)
    return names


@r_function("workflowVariants", rename={"root": "varsRootName", "name": "wfID"})
def workflow_variants(
    wf: str | None = None,
    *,
    dots: Dots,
    root: str | None = None,
    as_is: list[str] | None = None,
    name: str | None = None,
    deps: RValue = NULL,
) -> List:
    """A workflow for each combination of the arguments' values. As in R, wfID has no effect."""
    arguments = [(label or "", value) for label, value in dots.items()]
    axes = _axes(arguments, as_is or ())
    if math.prod(len(axis.values) for axis in axes) > _MAX_VARIANTS:
        raise RError(f"there would be more than {_MAX_VARIANTS} variants")
    choices = itertools.product(*(axis.values for axis in reversed(axes)))
    variants = [_variant(arguments, axes, reversed(choice)) for choice in choices]
    roots = [_text(v, "learner") if wf in _STANDARD else str(root or wf) for v in variants]
    names = numbered(roots) if arguments else [f"{roots[0]}.v1"]
    pairs = zip(variants, names, strict=True)
    return List.of([_workflow(wf, variant, label, deps) for variant, label in pairs], names)


def run_on(ctx: Context, env: Environment, wf: S4Object, *data: RValue) -> RValue:
    """``data`` is the formula, and the training and test rows."""
    return call_by_name(ctx, env, wf.slot("func").data[0], data, wf.slot("pars").items())


@r_function("runWorkflow", rename={"chosen": "l"})
def run_workflow(
    interpreter: Interpreter,
    site: CallSite,
    chosen: RValue,
    *,
    dots: Dots,
) -> RValue:
    """Call a workflow's function on a formula, training rows and test rows."""
    wf = checked(chosen, "l", "Workflow")
    given = [(name or "", value) for name, value in dots.items()]
    arguments = [*given, *wf.slot("pars").items()]
    return call_by_name(interpreter, site.env, wf.slot("func").data[0], (), arguments)


@r_function("print.Workflow", visibility="invisible")
def print_workflow(ctx: Context, x: S4Object) -> RValue:
    ctx.write(workflow_text(ctx, x))
    return x


@r_function("summary.Workflow", visibility="invisible")
def summary_workflow(ctx: Context, object: S4Object) -> None:
    ctx.write(workflow_text(ctx, object) + WORKFLOW_HINT)
