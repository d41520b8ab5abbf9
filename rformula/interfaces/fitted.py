"""A fitted model, from Python."""

from typing import TYPE_CHECKING, Any, cast

from rformula.interfaces.conversion import to_pandas, to_r
from rformula.interfaces.r_object import Report, RObject
from rformula.models.fit import Fit as CoreFit
from rformula.plots.destinations import Kept
from rformula.plots.devices import Device, Devices
from rformula.runtime.interpreter import Interpreter
from rformula.runtime.model_calls import as_record
from rformula.syntax.deparser import deparse_line
from rformula.syntax.parser import parse_expression
from rformula.values import Call, Environment, Record, RValue, Symbol, unwrap
from rformula.values.frames import is_frame
from rformula.values.language import symbols_in

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from rformula.interfaces.specs import ModelSpec


class Fit(RObject):
    """A model of any learner. ``fit["name"]`` reads the field that R calls ``fit$name``.

    Keywords of the methods are R's arguments, with underscores for dots.
    """

    def __init__(
        self, value: RValue, interpreter: Interpreter, home: Environment | None = None
    ) -> None:
        super().__init__(value, interpreter)
        self._default_data = interpreter.default_data
        spec = cast(Record, value).payload.spec
        formula = (spec.base or spec).formula
        written_in = formula.attr(".Environment") if formula else None
        if isinstance(written_in, Environment) and interpreter.global_env in written_in.lineage():
            home = home or written_in
        self._home = home or interpreter.global_env  # where the call's variables are

    @property
    def _core(self) -> CoreFit:
        return unwrap(self.r_value, CoreFit)

    def __reduce__(self) -> tuple[Any, ...]:
        names = symbols_in(self._core.call, functions=True)
        variables = self._home.excerpt(names)
        return _restored, (self._core, variables, self._default_data)

    @property
    def spec(self) -> "ModelSpec":
        from rformula.interfaces.specs import ModelSpec

        return ModelSpec(self._core.spec)

    @property
    def formula(self) -> str:
        return deparse_line(self._apply("formula", self))

    @property
    def coef(self) -> Any:
        """The coefficients as a Series; an aliased one is NaN."""
        return to_pandas(self._apply("coef", self), self._interpreter)

    @property
    def fitted(self) -> Any:
        """The fitted values, under R's row names."""
        return to_pandas(self._apply("fitted", self), self._interpreter)

    @property
    def residuals(self) -> Any:
        """The residuals, under R's row names."""
        return to_pandas(self._apply("residuals", self), self._interpreter)

    def summary(self, **options: Any) -> RObject:
        """Prints as R's ``summary``; ``.to_pandas()`` gives its table."""
        return self._report("summary", **options)

    def anova(self, *others: "Fit", **options: Any) -> RObject:
        """The analysis of variance or deviance, or the comparison with other fits."""
        return self._report("anova", *others, **options)

    def printcp(self, **options: Any) -> RObject:
        """A tree's table of complexity parameters."""
        return self._report("printcp", **options)

    def plot(self, **options: Any) -> "Figure":
        """R's plot of the model as a matplotlib figure.

        The diagnostic panels of an lm or glm share one page; a tree is drawn by ``rpart.plot``.
        """
        kept, value = Kept(), self.r_value
        devices = self._interpreter.state(Devices)
        with devices.diverted(lambda _: Device(kept)):
            with self._interpreter.active():
                devices.add_default(self._interpreter)
            if value.inherits("lm"):
                count = len(to_r(options["which"])) if "which" in options else 4
                self._apply("par", mfrow=self._apply("n2mfrow", count))
            elif value.inherits("randomForest"):
                options = {"main": self.formula, **options} if self._core.spec.formula else options
            self._apply("rpart.plot" if value.inherits("rpart") else "plot", self, **options)
        return kept.figures()[-1]

    def _report(self, function: str, *args: Any, **options: Any) -> RObject:
        interpreter = self._interpreter
        with interpreter.capturing() as pieces:
            value = self._apply(function, self, *args, **options)
        return (
            Report(value, interpreter, "".join(pieces)) if pieces else RObject(value, interpreter)
        )

    def predict(self, data: Any, **options: Any) -> Any:
        """A Series with the data's index: classes, or values on the scale of the response.

        With options, such as ``type="link"`` or ``interval="prediction"``, it is R's ``predict``.
        """
        frame = self._frame(data)
        if options:
            predicted = self._apply("predict", self, frame, **options)
        else:
            with self._interpreter.active():
                predicted = self._core.predict(self._interpreter, frame)
        if predicted.type_name == "list":
            return self._converted(predicted)
        return _indexed(to_pandas(predicted.with_attr("names", None), self._interpreter), data)

    def predict_proba(self, data: Any) -> Any:
        """A DataFrame of probabilities, with a column for each class."""
        import pandas as pd

        frame = self._frame(data)
        with self._interpreter.active():
            probabilities = self._core.probabilities(self._interpreter, frame)
        return _indexed(pd.DataFrame(probabilities, columns=self._core.class_levels), data)

    def _frame(self, data: Any) -> RValue:
        value = to_r(data)
        return value if is_frame(value) else self._apply("as.data.frame", value, check_names=False)

    def update(self, formula: str | None = None, **options: Any) -> "Fit":
        """Fit again with a changed formula, such as ``". ~ . - x"``, or changed arguments."""
        changes = [] if formula is None else [parse_expression(formula)]
        return self._refitted("update", changes, options)

    def step(self, scope: str | None = None, *, trace: int = 0, **options: Any) -> "Fit":
        """R's ``step``. ``scope`` is R text: a formula, or ``"list(lower = ~1, upper = ~.^2)"``."""
        scopes = [] if scope is None else [parse_expression(scope)]
        return self._refitted("step", scopes, {"trace": trace, **options})

    def prune(self, cp: float) -> "Fit":
        """A tree cut back to that complexity."""
        return self._refitted("prune", [], {"cp": cp})

    def _refitted(self, function: str, exprs: list[RValue], options: dict[str, Any]) -> "Fit":
        """R evaluates the fit's call again, so do that where its variables are."""
        interpreter, env = self._interpreter, Environment(self._home)
        env.set(".fit", self.r_value)
        named = {name.replace("_", "."): to_r(value) for name, value in options.items()}
        data = self._default_data
        if "data" in named:  # in an environment of its own, so that this fit keeps its data
            env.set("data", data := named["data"])
            named["data"] = Symbol("data")
        with interpreter.active(), interpreter.defaulting_to(data):
            call = Call.to(function, Symbol(".fit"), *exprs, **named)
            return Fit(interpreter.evaluate(call, env), interpreter, env)

    def to_statsmodels(self) -> Any:
        """The same lm or glm, fitted by statsmodels on our design matrix less aliased columns."""
        from rformula.interfaces.statsmodels_fits import to_statsmodels

        return to_statsmodels(self)


def _indexed(table: Any, data: Any) -> Any:
    index = getattr(data, "index", None)
    has_index = index is not None and not callable(index) and len(index) == len(table)
    return table.set_axis(index) if has_index else table.reset_index(drop=True)


def _restored(core: CoreFit, variables: Environment, default_data: RValue | None) -> Fit:
    from rformula.interfaces.session import Session

    interpreter = Session().interpreter
    interpreter.global_env.bindings.update(variables.bindings)
    interpreter.default_data = default_data
    with interpreter.active():
        return Fit(as_record(core), interpreter)
