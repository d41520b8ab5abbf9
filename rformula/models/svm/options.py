"""The options of a support vector machine."""

import math
from dataclasses import dataclass
from typing import Any

from rformula.formula.frame import NaAction
from rformula.models.predictors import option_numbers
from rformula.values import RError

TYPES = (
    "C-classification", "nu-classification", "one-classification", "eps-regression",
    "nu-regression",
)  # fmt: skip
KERNELS = ("linear", "polynomial", "radial", "sigmoid")


@dataclass(frozen=True)
class SvmOptions:
    """The numbers may be vectors, of which R uses the first element and prints all."""

    scale: Any = True
    type: str | None = None
    kernel: str = "radial"
    degree: float = 3
    gamma: Any = None
    coef0: float = 0
    cost: Any = 1
    nu: float = 0.5
    class_weights: Any = None
    cachesize: float = 40
    tolerance: float = 0.001
    epsilon: float = 0.1
    shrinking: bool = True
    cross: int = 0
    probability: bool = False
    fitted: bool = True
    na_action: NaAction = "na.omit"

    def __post_init__(self) -> None:
        object.__setattr__(self, "kernel", _completed(self.kernel, KERNELS, "kernel"))
        if self.type is not None:
            object.__setattr__(self, "type", _completed(self.type, TYPES, "type"))
        for name in ("degree", "coef0", "nu", "epsilon"):
            object.__setattr__(self, name, first_number(getattr(self, name), name))
        for is_valid, message in (
            (self.gamma is None or first_number(self.gamma, "gamma") >= 0, "gamma < 0!"),
            (0 <= self.degree < 2**31, "degree of polynomial kernel < 0!"),
            (self.cachesize > 0, "cache_size <= 0!"),
            (0 < self.tolerance < math.inf, "eps <= 0!"),
            (first_number(self.cost, "cost") > 0, "C <= 0!"),
            (0 < self.nu <= 1 or not (self.type or "").startswith(("nu", "one")), _BAD_NU),
        ):
            if not is_valid:
                raise RError(message)


_BAD_NU = "nu <= 0 or nu > 1!"


def first_number(option: Any, name: str) -> float:
    numbers = [option] if isinstance(option, int | float) else option_numbers(option)[0]
    if not len(numbers) or not abs(numbers[0]) < float("inf"):
        raise RError(f"'{name}' must be a finite number")
    return float(numbers[0])


def _completed(start: str, choices: tuple[str, ...], what: str) -> str:
    found = [choice for choice in choices if choice.startswith(start)]
    if len(found) != 1:
        raise RError(f"wrong {what} specification!", hint=f"They are: {', '.join(choices)}.")
    return found[0]
