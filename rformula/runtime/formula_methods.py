"""For learners whose formula method passes its ``...`` on to the method for ``x`` and ``y``.

The default method alone lists the options. It gets a `FormulaCall` as its ``x``, builds its spec
as usual, and hands that to `FormulaCall.fit`.
"""

from dataclasses import dataclass

from rformula.formula.language import as_formula
from rformula.models.spec import ModelSpec
from rformula.runtime.arguments import Dots
from rformula.runtime.frames import CallSite, renamed
from rformula.runtime.interpreter import Interpreter
from rformula.runtime.model_calls import fit_model, with_row_arguments
from rformula.runtime.parameters import site_call
from rformula.values import Call, Promise, Record, RValue


@dataclass(frozen=True)
class FormulaCall:
    site: CallSite
    formula: RValue | None
    data: RValue | None = None
    subset: Promise | None = None
    na_action: RValue | None = None

    @staticmethod
    def given_as(x: RValue | None, site: CallSite) -> "FormulaCall | None":
        """What a default method's ``x`` stands for; without one, the formula comes later."""
        if x is None:
            return FormulaCall(site, None)
        return x.payload if isinstance(x, Record) and isinstance(x.payload, FormulaCall) else None

    def pass_on(self, interpreter: Interpreter, default: str, dots: Dots) -> RValue:
        method = interpreter.find_function(default, self.site.env)
        args, names = [Record(self, {}, []), *dots], ("x", *dots.names)
        return interpreter.apply(method, self.site.call, args, names, self.site.env)

    def fit(self, interpreter: Interpreter, spec: ModelSpec) -> RValue:
        if self.formula is not None:
            spec = spec.with_formula(as_formula(self.formula, self.site.env))
        if self.na_action is not None:
            spec = spec.with_options(na_action=self.na_action)
        spec = with_row_arguments(spec, subset=self.subset)
        call = renamed_call(self.site, spec.learner)
        return fit_model(interpreter, self.site, spec, self.data, call)


def renamed_call(site: CallSite, name: str) -> Call:
    """The matched call under the function name that R's method gives it."""
    return renamed(site_call(site), name)
