"""Comparing models from Python, on the engine and with the results of performanceEstimation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rformula.formula.language import response_of
from rformula.interfaces.conversion import to_r
from rformula.interfaces.r_object import Report, RObject
from rformula.interfaces.session import Session
from rformula.interfaces.specs import ModelSpec, formula_from, spec
from rformula.models.fit import Fit
from rformula.models.spec import ModelSpec as CoreSpec
from rformula.packages.performanceEstimation.estimation import Experiment
from rformula.packages.performanceEstimation.results import comparison_results
from rformula.packages.performanceEstimation.tasks import named_response
from rformula.resampling.variants import numbered
from rformula.resampling.workflows import Fold, ModelWorkflow, checked_frame
from rformula.runtime.interpreter import Interpreter
from rformula.runtime.side_sessions import WORKERS_OPTION
from rformula.syntax.deparser import deparse_line
from rformula.syntax.parser import parse_expression
from rformula.values import Call, Character, Context, List, RError, RValue, Vector, to_value
from rformula.values.factors import as_factor
from rformula.values.frames import with_columns
from rformula.values.identity import identical
from rformula.values.slots import S4Object

Model = ModelSpec | str


class Comparison(RObject):
    """A ComparisonResults. Passed to a `Session`, it works with all of performanceEstimation."""

    def to_pandas(self) -> Any:
        """A row for each score, with the columns Task, Workflow, nrIt, Metric and Score."""
        return self._converted(self._apply("results2table", self))

    def summary(self) -> Report:
        with self._interpreter.capturing() as pieces:
            matrices = self._apply("summary", self)
        return Report(matrices, self._interpreter, "".join(pieces))

    def rank(self, **options: Any) -> RObject:
        """``rankWorkflows``. Lower is better, unless ``maxs=True``."""
        return RObject(self._apply("rankWorkflows", self, **options), self._interpreter)

    def paired_comparisons(self, **options: Any) -> RObject:
        """``pairedComparisons``."""
        return RObject(self._apply("pairedComparisons", self, **options), self._interpreter)


def compare(
    specs: Sequence[Model] | Mapping[str, Model],
    formula: str | Sequence[str],
    data: Any,
    *,
    metrics: str | Sequence[str] | None = None,
    method: str = "CV()",
    metric_options: Mapping[str, Any] | None = None,
    workers: int | None = None,
    cluster: Any = None,
) -> Comparison:
    """Estimate how well each model predicts, all on the same splits of a data frame.

    specs: models or their R text, such as ``"rpartXse(se = 0.5)"``; a dict names them.
    formula: one, or a task for each of several. A spec's own formula replaces the predictors.
    data: its text columns become factors, so that every split has the same levels.
    metrics: by default, all that apply.
    method: R text, such as ``"CV(nReps = 5, nFolds = 10, seed = 1)"`` or ``"Holdout()"``.
    metric_options: further arguments of the metrics, such as ``{"posClass": "yes"}``.
    workers: the number of threads; by default, one for each core.
    cluster: a Dask client, or a scheduler's address.
    """
    models = _named_specs(specs)
    interpreter = Session(cluster=cluster).interpreter
    env = interpreter.global_env
    if workers is not None:
        interpreter.options[WORKERS_OPTION] = to_value(workers)
    with interpreter.active():
        frame = checked_frame(to_r(data), "data")
        columns = [(n, as_factor(c) if isinstance(c, Character) else c) for n, c in frame.items()]
        env.set("data", with_columns(frame, columns))
        tasks = _tasks(interpreter, [formula] if isinstance(formula, str) else formula)
        plan: Any = interpreter.call(
            "EstimationTask",
            None if metrics is None else to_r(metrics),
            interpreter.evaluate(parse_expression(method), env),
            **{"evaluator.pars": to_r(metric_options)},
        )
        workflows = [_workflow(name, model) for name, model in models.items()]
        trial = _SpecExperiment(interpreter, env, plan, is_silent=True, models=models)
        return Comparison(comparison_results(trial.run(tasks, workflows)), interpreter)


def _named_specs(specs: Sequence[Model] | Mapping[str, Model]) -> dict[str, CoreSpec]:
    if isinstance(specs, Model):
        specs = [specs]
    given = specs.values() if isinstance(specs, Mapping) else specs
    if not given or not all(isinstance(model, Model) for model in given):
        raise RError("'specs' must hold at least one model, each a ModelSpec or its R text")
    cores = [(spec(model) if isinstance(model, str) else model)._core for model in given]
    names = map(str, specs) if isinstance(specs, Mapping) else numbered(list(map(repr, cores)))
    return dict(zip(names, cores, strict=True))


def _tasks(interpreter: Interpreter, texts: Sequence[str]) -> list[Any]:
    if not texts:
        raise RError("'formula' must hold at least one formula")
    formulas = [formula_from(text, interpreter) for text in texts]
    names = numbered([deparse_line(formula.args[0]) for formula in formulas])
    data = parse_expression("data")
    calls = (
        Call.to("PredTask", f, data, to_value(n)) for f, n in zip(formulas, names, strict=True)
    )
    return [interpreter.evaluate(call, interpreter.global_env) for call in calls]


def _workflow(name: str, model: CoreSpec) -> S4Object:
    arguments = model.as_call().arguments()
    options = List.named({label: value for label, value in arguments if label})
    parameters: dict[str, Any] = {"learner": model.learner}
    if len(options):
        parameters["learner.pars"] = options
    if formula := (model.base or model).formula:
        parameters["formula"] = formula
    slots = {"name": name, "func": "standardWF", "pars": parameters, "deps": None}
    return S4Object.of("Workflow", slots)


def _actual_and_predicted(ctx: Context, fit: Fit, fold: Fold) -> tuple[Vector, RValue]:
    actual = named_response(ctx, fold.formula, fold.test)
    return actual, fit.predict(ctx, fold.test).with_attr("names", actual.names_vector)


@dataclass(frozen=True, eq=False)
class _SpecExperiment(Experiment):
    models: Mapping[str, CoreSpec] = field(default_factory=dict)

    def runnable(self, workflow: S4Object, task: S4Object) -> ModelWorkflow:
        name = workflow.slot("name").data[0]
        model = self.models[name]
        own, target = (model.base or model).formula, task.slot("formula").args[0]
        if own is not None and not identical(response_of(own) or own, target):
            raise RError(f"'{name}' does not predict {deparse_line(target)}, the task's response")
        return ModelWorkflow(name, model, _actual_and_predicted)
