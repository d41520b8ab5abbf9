"""What every fitted model provides."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from rformula.models.spec import ModelSpec
from rformula.values import Array, Call, Context, RError, RValue, Vector


@dataclass(frozen=True, kw_only=True, eq=False)
class Fit(ABC):
    """Immutable and picklable. Each learner's subclass adds what was learned."""

    spec: ModelSpec
    call: Call
    """As R prints it, and as ``update`` evaluates it again."""

    @abstractmethod
    def predict(self, ctx: Context, data: RValue) -> Vector:
        """One value for each row of a frame: Double on the response's scale, or a factor.

        NA where a row cannot be predicted. R's ``predict`` methods, with their types and habits,
        are built on the subclass's own methods.
        """

    @property
    def class_levels(self) -> list[str] | None:
        """The response's levels, or None for regression."""
        return None

    def probabilities(self, ctx: Context, data: RValue) -> Array:
        """A row for each row of the frame, and a column for each of `class_levels`."""
        raise RError(f"this {self.spec.learner} fit does not give class probabilities")
