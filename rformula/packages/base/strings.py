"""Measuring, cutting and changing strings."""

from rformula.runtime.binding import r_function
from rformula.syntax.valid_names import make_names
from rformula.values import Character, Integer
from rformula.values.attributes import SHAPE_ATTRIBUTES, keep_attributes


@r_function("nchar")
def nchar(x: Character) -> Integer:
    counts = Integer.of([None if text is None else len(text) for text in x.data])
    return counts.with_attributes(keep_attributes(x, *SHAPE_ATTRIBUTES))


@r_function("make.names")
def make_names_(names: Character, unique: bool = False) -> Character:
    return Character.of(make_names(names.data, unique=unique))
