"""A description of a model, kept apart from the data and from what is learned from them."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from rformula.models.learner import find_learner
from rformula.syntax.deparser import SIMPLE, deparse_line
from rformula.values import Call, Context, RError, RValue, Symbol, to_value
from rformula.values.language import DOTS

if TYPE_CHECKING:
    from rformula.models.fit import Fit


@dataclass(frozen=True, eq=False, repr=False)
class ModelSpec:
    """``lm(a2 ~ . - NH4)``, ``rpartXse(se = 0.3)`` or ``step(..., direction = "backward")``."""

    learner: str
    """The name of the R function."""
    formula: Call | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    """Only those that were given, by the field names of the learner's options class."""
    row_arguments: Mapping[str, RValue] = field(default_factory=dict)
    """``weights``, ``subset`` and ``offset``, unevaluated: they may name columns of the data."""
    base: "ModelSpec | None" = None
    """The model that a learner such as ``step`` starts from."""

    @classmethod
    def of(cls, learner: str, formula: Call | None = None, /, **options: Any) -> "ModelSpec":
        """A spec from keyword options, where None means not given."""
        return cls(learner, formula, {k: v for k, v in options.items() if v is not None})

    def with_formula(self, formula: Call) -> "ModelSpec":
        if self.base is not None:
            return dataclasses.replace(self, base=self.base.with_formula(formula))
        return dataclasses.replace(self, formula=formula)

    def with_options(self, **options: Any) -> "ModelSpec":
        return dataclasses.replace(self, options={**self.options, **options})

    def settings(self) -> Any:
        """The learner's options object: the given options, checked, with the defaults."""
        kind = find_learner(self.learner).options
        known = [option.name for option in dataclasses.fields(kind)]
        if unknown := [name for name in self.options if name not in known]:
            raise RError(
                f"{self.learner} has no option '{unknown[0]}'",
                hint=f"Its options are: {', '.join(known) or 'none'}.",
            )
        return kind(**self.options)

    def fit(self, ctx: Context, data: RValue | None = None, call: Call | None = None) -> "Fit":
        """Fit to a frame, or to the formula's variables. ``call`` is what the fit will print."""
        if (self.base or self).formula is None:
            raise RError('argument "formula" is missing, with no default')
        return find_learner(self.learner).fit(ctx, self, data, call or self.as_call())

    def as_call(self) -> Call:
        """The R call that the spec stands for."""
        named = {name.replace("_", "."): _expression(value) for name, value in self.options.items()}
        if self.base is not None:
            subject = [self.base.as_call() if self.base != _LATER else DOTS]
        else:
            subject = [] if self.formula is None else [self.formula.with_attributes(None)]
        return Call.to(self.learner, *subject, **self.row_arguments, **named)

    def __repr__(self) -> str:
        return deparse_line(self.as_call(), SIMPLE)

    def _key(self) -> tuple[Any, ...]:
        call = self.as_call()
        texts = ((name or "", deparse_line(arg, _EXACT)) for name, arg in call.arguments())
        return self.learner, *sorted(texts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ModelSpec) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())


_EXACT = dataclasses.replace(SIMPLE, show_attributes=True, digits=17)
_LATER = ModelSpec("lm")  # what `...` stands for until a model is given


def _expression(option: Any) -> RValue:
    """An option is a Python or R value, or an object that gives its own R expression."""
    if hasattr(option, "as_call"):
        expression: RValue = option.as_call()
        return expression
    return Symbol(option.name) if getattr(option, "package", None) else to_value(option)
