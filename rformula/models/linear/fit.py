"""What lm and glm fits share: a linear predictor on a coded model frame.

A subclass that fills in the abstract members gets ``step``, ``stepAIC``, ``add1``, ``drop1``,
``extractAIC``, the influence measures, ``vif`` and lm's plain accessors from the code for lm.
"""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rformula.formula.design import Coding
from rformula.formula.frame import ModelFrame, NaAction
from rformula.formula.terms import Terms
from rformula.models.fit import Fit
from rformula.models.linear.least_squares import LeastSquares, weighted_rows
from rformula.values import NA_REAL, NULL, Array, Context, List, RError, RValue, to_value
from rformula.values.context import running
from rformula.values.matrices.householder import Householder, householder


@dataclass(frozen=True)
class Scoring:
    """The arguments of ``add1``, ``drop1`` and ``step`` that shape a table's columns."""

    scale: float = 0
    k: float = 2
    test: str = "none"
    """"none", "Chisq", "F", "LRT" or "Rao"."""
    counts_own_rows: bool = False
    """MASS scores an lm's additions by the fit's count of rows, even if they have fewer."""

    def __post_init__(self) -> None:
        if self.scale < 0:
            raise RError("'scale' must not be negative")


@dataclass(frozen=True, eq=False)
class Candidates:
    """Models that differ from a fit by one term each, as columns of one design matrix."""

    adding: bool
    frame: ModelFrame
    """The fit's own when dropping. When adding it has the new variables, and maybe fewer rows."""
    coding: Coding
    base: Array
    """The columns of the model that the others are compared with."""
    changed: Sequence[Array]
    """For each candidate, the columns of the term that it adds or drops."""

    def column_sets(self) -> list[Array]:
        """All of each candidate's columns."""
        combine = np.union1d if self.adding else np.setdiff1d
        return [combine(self.base, columns) for columns in self.changed]


@dataclass(frozen=True, kw_only=True, eq=False)
class LinearFit(Fit):
    frame: ModelFrame
    coding: Coding
    solution: LeastSquares
    """For a glm, the last weighted solve."""
    coefficients: Array
    """For each column of the design, NA where it is aliased."""
    path: RValue | None = None
    """The steps that ``step`` took to reach this fit, which R shows as ``fit$anova``."""

    # What each kind of model provides

    @property
    @abstractmethod
    def deviance(self) -> float: ...

    @property
    @abstractmethod
    def observations(self) -> int:
        """``nobs``: the rows whose prior weight is not zero."""

    @property
    @abstractmethod
    def dispersion(self) -> float:
        """What the unscaled covariance is multiplied by."""

    @property
    @abstractmethod
    def solve_weights(self) -> Array | None:
        """The weights that ``solution`` was found with."""

    @property
    @abstractmethod
    def deviance_residuals(self) -> Array:
        """For every row of the frame; for lm, the residuals times the root of the weights."""

    @abstractmethod
    def extract_aic(self, scale: float = 0, k: float = 2) -> float:
        """The second number of ``extractAIC``; the first is `equivalent_df`."""

    @abstractmethod
    def score_candidates(
        self, ctx: Context, candidates: Candidates, scoring: Scoring
    ) -> dict[str, Array]:
        """The columns of ``add1`` or ``drop1``: a row for the base, then one for each candidate.

        "Df" is the size of the change in rank, NA for the base. "AIC" or "Cp" ranks the rows.
        """

    # What follows from it

    @staticmethod
    def restored(saved: List) -> "LinearFit | None":
        """The fit behind a plain list with R's fields, if it can be found again."""
        from rformula.models.linear.restoring import restore_fit

        ctx = running.get()
        return None if ctx is None else restore_fit(ctx, saved)

    @property
    def terms(self) -> Terms:
        return self.frame.terms

    @property
    def rank(self) -> int:
        return self.solution.rank

    @property
    def df_residual(self) -> int:
        return self.observations - self.rank

    @property
    def equivalent_df(self) -> int:
        """The rank, except that R's AIC for ``step`` also counts each row of weight zero."""
        return self.frame.size - self.df_residual

    @property
    def coefficient_names(self) -> tuple[str, ...]:
        return self.coding.column_names

    @property
    def kept_names(self) -> list[str]:
        """The names of the coefficients that are not aliased."""
        return [self.coefficient_names[column] for column in self.solution.kept]

    @cached_property
    def aliased(self) -> Array:
        aliased = np.ones(self.solution.width, bool)
        aliased[self.solution.kept] = False
        return aliased

    def design(self) -> Array:
        """The model matrix, which is built again rather than kept."""
        return self.coding.matrix(self.frame)

    def reflections(self, tolerance: float) -> Householder:
        """The whole QR factorisation, which a large fit works out only when it is asked for."""
        kept = self.solution.reflections
        return kept or householder(weighted_rows(self.design(), self.solve_weights), tolerance)

    def covariance(self, dispersion: float | None = None) -> Array:
        """``vcov``, with NA in the rows and columns of aliased coefficients."""
        kept, width = self.solution.kept, self.solution.width
        covariance = np.full((width, width), NA_REAL)
        scale = self.dispersion if dispersion is None else dispersion
        covariance[np.ix_(kept, kept)] = self.solution.unscaled_covariance * scale
        return covariance

    def new_frame(self, ctx: Context, data: RValue, na_action: NaAction = "na.pass") -> ModelFrame:
        """New rows, with the ``offset`` argument evaluated on them too."""
        offset = {k: expr for k, expr in self.spec.row_arguments.items() if k == "offset"}
        return self.frame.schema.new_frame(ctx, data, na_action, offset)

    def linear_predictor(self, frame: ModelFrame, design: Array) -> Array:
        """With the frame's offset. Aliased columns count for nothing."""
        if self.rank == self.solution.width:
            values: Array = design @ self.coefficients
        else:
            values = design[:, self.solution.kept] @ self.coefficients[self.solution.kept]
        offset = offset_like(frame, values)
        return values if offset is None else values + offset


def offset_like(frame: ModelFrame, values: Array) -> Array | None:
    """The frame's offset, shaped to add to one response or to several."""
    offset = frame.offset
    if offset is None:
        return None
    if len(offset) not in (frame.size, values.size):
        raise RError(
            f"number of offsets is {len(offset)}, should equal {frame.size} "
            "(number of observations)"
        )
    return offset if values.ndim == 1 else offset.reshape((frame.size, -1), order="F")


def require_rows(frame: ModelFrame) -> None:
    if not frame.size:
        raise RError("0 (non-NA) cases", hint=frame.why_empty)


def require_no_aliases(solution: LeastSquares, coding: Coding) -> None:
    if solution.rank < solution.width:
        aliased = coding.column_names[solution.pivot[solution.rank]]
        raise RError("singular fit encountered", hint=f"'{aliased}' is aliased.")


def contrast_choices(ctx: Context, option: object) -> dict[str, RValue]:
    """The ``contrasts`` option, an R list or a dict, by variable."""
    choices = to_value(option)
    if choices is NULL:
        return {}
    if not isinstance(choices, List):
        ctx.warn("non-list contrasts argument ignored")
        return {}
    if len(choices) and choices.names is None:
        raise RError("invalid 'contrasts.arg' argument")
    return dict(choices.items())
