"""tidyr's generic, which scripts pass as a value after attaching only mice."""

from rformula.runtime.binding import r_constant
from rformula.runtime.registry import find_builtin
from rformula.values import Builtin


@r_constant("complete")
def complete() -> Builtin | None:
    return find_builtin("tidyr::complete")
