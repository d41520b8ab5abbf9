"""The learner ``rpartXse``: a deep tree, pruned by its cross-validated error."""

import numbers
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rformula.models.learner import Variant
from rformula.models.rpart.fit import RpartFit
from rformula.models.rpart.learner import Rpart
from rformula.models.rpart.options import RpartOptions
from rformula.models.spec import ModelSpec
from rformula.values import Call, Context, RError, RValue


@dataclass(frozen=True, kw_only=True)
class RpartXseOptions(RpartOptions):
    se: float = 1
    """How many standard errors above the lowest error a smaller tree may be."""
    cp: float = 0
    minsplit: float | None = 6

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.se, numbers.Real) or not self.se >= 0:
            raise RError("invalid 'se' argument", hint="It should be a number, 0 or more.")


class RpartXse(Rpart):
    options = RpartXseOptions
    shared_options = frozenset({"se"})

    def fit(self, ctx: Context, spec: ModelSpec, data: RValue | None, call: Call) -> RpartFit:
        return super().fit(ctx, spec, data, call).pruned_by_error(spec.settings().se)

    def fit_variants(self, ctx: Context, specs: Sequence[ModelSpec], data: RValue) -> list[Variant]:
        grown = self._grow(ctx, specs[0], data, specs[0].as_call())
        stream = ctx.random.state
        fits = (replace(grown, spec=spec, call=spec.as_call()) for spec in specs)
        return [Variant(fit.pruned_by_error(fit.spec.settings().se), stream) for fit in fits]


LEARNER = RpartXse()
