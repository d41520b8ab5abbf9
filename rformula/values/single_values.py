"""Arguments on which R's functions branch, and so fail as ``if`` does."""

from rformula.values.base import RValue
from rformula.values.errors import RError
from rformula.values.vectors import Vector


def check_single(value: RValue, name: str, *, allows_na: bool = False) -> None:
    """Raise R's error, with a hint that names the argument, unless it is one known value."""
    if len(value) != 1:
        problem = "the condition has length > 1" if len(value) else "argument is of length zero"
        raise RError(problem, hint=f"'{name}' must be one value.")
    if not allows_na:
        check_known(value, name)


def check_known(value: RValue, name: str) -> None:
    """The same for NA in any element. A factor counts as NA, since it cannot be compared."""
    if value.inherits("factor") or (isinstance(value, Vector) and value.is_na().any()):
        raise RError(
            "missing value where TRUE/FALSE needed", hint=f"'{name}' must not be NA or a factor."
        )
