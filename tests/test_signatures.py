"""Each function takes its arguments as R's does, and honours each or refuses it by name."""

import ast
import inspect
import itertools
import re

import pytest

from rformula.runtime import registry
from rformula.runtime.arguments import Unread, Unsupported
from rformula.runtime.r_exports import formals_in_r

FLAGS = {"TRUE": True, "FALSE": False}
# These look up every argument in their ``...`` in a table, and refuse those that it lacks.
LOOKING_UP = (
    "ggplot2.layers",
    "ggplot2.scales",
    "ggplot2.themes",
    "plotly",
)


def misplaced(binding, theirs):
    """An argument without a name would reach another parameter than in R."""
    ours = [parameter.name for parameter in binding.parameters if parameter.name]
    for place, (our, their) in enumerate(zip(ours, theirs, strict=False), 1):
        # What R hands on to another function may be named here, and Dots refuse unnamed extras.
        is_handed_on = their == "..." and our not in theirs
        if our != their and not is_handed_on and not (our == "..." and their in binding.in_dots):
            yield f"argument {place} is '{our}', and in R '{their}'"
        if our != their or our == "...":
            break


def swallowed(binding, theirs):
    """One of R's arguments that we lack would be taken for something else."""
    abbreviable = list(itertools.takewhile(lambda name: name != "...", binding.formals))
    for name in theirs:
        if name in binding.formals or name == "...":
            continue
        if longer := [ours for ours in abbreviable if ours.startswith(name)]:
            yield f"'{name}' is taken for '{longer[0]}'"
        elif "..." in binding.formals and name not in binding.in_dots:
            yield f"'{name}' falls into ..."


def other_defaults(binding, theirs):
    for parameter in binding.parameters:
        text, ours = theirs.get(parameter.name), parameter.default
        if text and not text.startswith(("NULL", "NA")) and type(ours) in (bool, int, float, str):
            if text.startswith("c("):
                is_same = ours not in re.findall(r'"([^"]*)"', text)[1:]
            elif text.startswith('"'):
                is_same = ours == ast.literal_eval(text)
            else:
                is_same = ours == pytest.approx(float(FLAGS.get(text, text)), rel=1e-12, abs=0)
            if not is_same:
                yield f"'{parameter.name}' defaults to {ours!r}, and in R to {text}"


def only_raises(binding):
    (definition,) = ast.parse(inspect.getsource(binding.python)).body
    *before, last = definition.body
    return isinstance(last, ast.Raise) and all(isinstance(x, ast.Expr) for x in before)


def unread(binding, _):
    """``del name  # why`` marks a parameter that cannot change the result."""
    (definition,) = ast.parse(inspect.getsource(binding.python)).body
    nodes = [node for statement in definition.body for node in ast.walk(statement)]
    names = {n.id for n in nodes if isinstance(n, ast.Name) and not isinstance(n.ctx, ast.Store)}
    if "locals" in names:
        return
    for parameter in binding.parameters:
        is_argument = parameter.name and parameter.annotation not in (Unsupported, Unread)
        if is_argument and parameter.python_name not in names:
            yield f"'{parameter.name}' is never read"


def faults(package):
    exports = registry.packages()[package]
    for name, export in sorted(exports.items()):
        generic = exports.get(name.removesuffix(".default")) if name.endswith(".default") else None
        if export.kind != "function" or (generic and generic.load().python is export.load().python):
            continue
        if only_raises(export.load().binding):  # a refusal takes no argument at all
            continue
        module = export.origin.removeprefix("rformula.packages.")
        is_operator = not re.match(r"[A-Za-z.]", name)  # matched by position, whatever the names
        is_exempt = is_operator or module.startswith(LOOKING_UP)
        theirs = {} if is_exempt else formals_in_r(package, name)
        for check in (misplaced, swallowed, other_defaults, unread):
            yield from (
                f"{module}: {name}: {fault}" for fault in check(export.load().binding, theirs)
            )


@pytest.mark.parametrize("package", sorted(registry.packages()))
def test_arguments_are_those_of_r(package):
    assert list(faults(package)) == []
