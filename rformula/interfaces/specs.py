"""Describing a model from Python, and fitting it."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from rformula.interfaces.conversion import to_r
from rformula.interfaces.fitted import Fit
from rformula.interfaces.session import Session
from rformula.models.spec import ModelSpec as CoreSpec
from rformula.runtime.interpreter import Interpreter
from rformula.runtime.model_calls import as_record, describe, described_data
from rformula.syntax.deparser import deparse_line
from rformula.syntax.parser import parse_expression
from rformula.values import Call, RError, RValue, Symbol


class ModelSpec:
    """A model before it is fitted: comparable, picklable, and printed as its R call."""

    def __init__(self, core: CoreSpec, data: RValue | None = None) -> None:
        self._core = core
        self._data = data  # a frame that the text named

    @property
    def learner(self) -> str:
        return self._core.learner

    @property
    def formula(self) -> str | None:
        formula = (self._core.base or self._core).formula
        return None if formula is None else deparse_line(formula)

    @property
    def options(self) -> Mapping[str, Any]:
        """The options that were given."""
        return dict(self._core.options)

    @property
    def all_options(self) -> Mapping[str, Any]:
        """Every option of the learner, with the default where none was given."""
        settings = self._core.settings()
        return {item.name: getattr(settings, item.name) for item in dataclasses.fields(settings)}

    def with_options(self, **options: Any) -> "ModelSpec":
        core = self._core.with_options(**options)
        core.settings()
        return ModelSpec(core, self._data)

    def fit(self, formula: str | None = None, data: Any = None, *, seed: int | None = None) -> Fit:
        """Fit to a frame. ``seed`` gives the result that R gives after ``set.seed(seed)``."""
        interpreter = Session().interpreter
        core, frame = self._core, self._data if data is None else to_r(data)
        with interpreter.active():
            if formula is not None:
                core = core.with_formula(formula_from(formula, interpreter))
            if seed is not None:
                interpreter.random.seed(seed)
            call = core.as_call()
            if core.formula is not None:  # R's update() finds the formula by its name
                call = Call(call.function, call.args, ["formula", *call.names[1:]])
            if frame is not None:
                interpreter.global_env.set("data", frame)
                interpreter.default_data = frame
                call = call.with_argument("data", Symbol("data"))
            return Fit(as_record(core.fit(interpreter, frame, call)), interpreter)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ModelSpec) and self._core == other._core

    def __hash__(self) -> int:
        return hash(self._core)

    def __repr__(self) -> str:
        return repr(self._core)


def formula_from(text: str, interpreter: Interpreter) -> Call:
    expr = parse_expression(text)
    if not isinstance(expr, Call) or expr.name != "~":
        raise RError(f"'{text}' is not a formula", hint="A formula is written like y ~ x.")
    formula: Any = interpreter.evaluate(expr, interpreter.global_env)
    return formula  # type: ignore[no-any-return]


def spec(text: str, /, **variables: Any) -> ModelSpec:
    """The model that an R call describes, such as ``"rpartXse(se = 0.3)"``.

    The formula and the data may come later. Keywords are R variables that the text may use.
    """
    session = Session()
    for name, value in variables.items():
        session[name] = value
    interpreter = session.interpreter
    with interpreter.active():
        core = describe(interpreter, parse_expression(text), interpreter.global_env)
    return ModelSpec(core, described_data(interpreter))


def _fit(learner: str, formula: str, data: Any, seed: int | None, options: dict[str, Any]) -> Fit:
    """Make the R call, so that every argument means what it means in R."""
    interpreter = Session().interpreter
    env = interpreter.global_env
    env.set("data", to_r(data))
    arguments: dict[str, RValue] = {"data": Symbol("data")}
    for name, option in options.items():
        r_name, value = name.replace("_", "."), to_r(option)
        if name in ("weights", "subset", "offset") and isinstance(option, str):
            value = parse_expression(option)
        elif len(value) > 10:  # the call that the fit prints shows the name, not the data
            env.set(f".{r_name}", value)
            value = Symbol(f".{r_name}")
        arguments[r_name] = value
    with interpreter.active():
        if seed is not None:
            interpreter.random.seed(seed)
        call = Call.to(learner, formula_from(formula, interpreter), **arguments)
        return Fit(interpreter.evaluate(call, env), interpreter)


def lm(formula: str, data: Any, **options: Any) -> Fit:
    """R's ``lm``. Options are R's arguments, with underscores for dots."""
    return _fit("lm", formula, data, None, options)


def glm(formula: str, data: Any, family: str = "gaussian", **options: Any) -> Fit:
    """R's ``glm``. ``family`` is R text: ``"binomial"``, or ``"Gamma(link = 'log')"``."""
    return _fit("glm", formula, data, None, {"family": parse_expression(family), **options})


def rpart(formula: str, data: Any, *, seed: int | None = None, **options: Any) -> Fit:
    """R's ``rpart``. ``seed`` decides the cross-validation's folds."""
    return _fit("rpart", formula, data, seed, options)


def random_forest(formula: str, data: Any, *, seed: int | None = None, **options: Any) -> Fit:
    """R's ``randomForest``."""
    return _fit("randomForest", formula, data, seed, options)


def svm(formula: str, data: Any, *, seed: int | None = None, **options: Any) -> Fit:
    """e1071's ``svm``."""
    return _fit("svm", formula, data, seed, options)
