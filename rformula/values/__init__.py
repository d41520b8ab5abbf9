"""R's data. The names that nearly every module needs are gathered here."""

from rformula.values.allocation import keep_freed_memory
from rformula.values.base import NULL, Array, Attributes, RValue
from rformula.values.boxing import from_array, to_value
from rformula.values.coercion import (
    as_character,
    as_double,
    as_integer,
    as_list,
    as_logical,
    coerce,
)
from rformula.values.context import Context, warn
from rformula.values.environments import Environment, Promise
from rformula.values.errors import RError, UnsupportedError
from rformula.values.functions import Builtin, Closure, Function
from rformula.values.language import MISSING, Call, Symbol
from rformula.values.records import Record, unwrap
from rformula.values.vectors import (
    NA_INTEGER,
    NA_LOGICAL,
    NA_REAL,
    Atomic,
    Character,
    Complex,
    Double,
    Expression,
    Integer,
    List,
    Logical,
    Number,
    Pairlist,
    Raw,
    Vector,
)

keep_freed_memory()

__all__ = [
    "MISSING", "NA_INTEGER", "NA_LOGICAL", "NA_REAL", "NULL", "Array", "Atomic", "Attributes",
    "Builtin", "Call", "Character", "Closure", "Complex", "Context", "Double", "Environment",
    "Expression", "Function", "Integer", "List", "Logical", "Number", "Pairlist", "Promise",
    "RError", "RValue", "Raw", "Record", "Symbol", "UnsupportedError", "Vector", "as_character",
    "as_double", "as_integer", "as_list", "as_logical", "coerce", "from_array", "to_value",
    "unwrap", "warn",
]  # fmt: skip
