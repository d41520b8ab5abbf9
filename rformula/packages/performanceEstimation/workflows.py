"""Workflows, and grids of their variants."""

from rformula.packages.performanceEstimation.tasks import checked
from rformula.printing.reports.experiments import WORKFLOW_HINT, workflow_text
from rformula.resampling.variants import numbered, parameter_list, variants_of
from rformula.resampling.workflows import call_by_name
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.values import (
    NULL,
    Character,
    Context,
    Environment,
    List,
    RError,
    RValue,
)
from rformula.values.slots import S4Object

_STANDARD = (None, "standardWF", "timeseriesWF")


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
    return _workflow(
        wf, parameter_list([(n or "", value) for n, value in dots.items()]), name, deps
    )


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
    """A workflow for each combination of the arguments' values."""
    del name  # R too names the variants itself
    arguments = [(label or "", value) for label, value in dots.items()]
    variants = variants_of(arguments, as_is or ())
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
