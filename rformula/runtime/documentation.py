"""Describing a registered function from its signature."""

import textwrap

from rformula.runtime.suppliers import Parameter
from rformula.syntax.deparser import SIMPLE, deparse_line
from rformula.syntax.literals import backticked
from rformula.values import MISSING, Builtin, RValue, to_value


def _with_default(parameter: Parameter) -> str:
    default = parameter.default
    if isinstance(default, bool | int | float | str | RValue) and default is not MISSING:
        return f"{parameter.name}\xa0=\xa0{deparse_line(to_value(default), SIMPLE)}"
    return parameter.name or ""


def usage(builtin: Builtin, width: int = 78) -> str:
    """The call with the arguments that we honour."""
    binding = builtin.binding
    shown = [p for p in binding.parameters if p.name and p.name not in binding.refused]
    text = f"{backticked(builtin.name)}({', '.join(map(_with_default, shown))})"
    return textwrap.fill(text, width, subsequent_indent="    ").replace("\xa0", " ")
