"""tibble's functions that scripts pass as values after attaching only dplyr."""

from rformula.runtime.binding import r_constant
from rformula.runtime.registry import find_builtin
from rformula.values import Builtin


@r_constant("as_tibble")
def as_tibble() -> Builtin | None:
    return find_builtin("tibble::as_tibble")


@r_constant("tibble")
def tibble() -> Builtin | None:
    return find_builtin("tibble::tibble")


@r_constant("glimpse")
def glimpse() -> Builtin | None:
    return find_builtin("tibble::glimpse")
