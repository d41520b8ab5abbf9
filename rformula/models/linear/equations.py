"""Linear equations in a model's coefficients, from text and back to text."""

import re

import numpy as np

from rformula.values import Array, RError
from rformula.values.text.number_text import number_text

_MULTIPLE = r"([-+]?)(\d+\.?\d*(?:e[-+]?\d+)?|\.\d+)?\*?"


def read_equation(text: str, names: tuple[str, ...]) -> Array:
    """``2*a - b = 1`` as a multiple of each coefficient, and then the constant on the right."""
    places = {"".join(name.split()): place for place, name in enumerate(names)}
    choices = "|".join(map(re.escape, sorted(places, key=len, reverse=True)))
    part = re.compile(f"(=?){_MULTIPLE}({choices})?(?=[-+=]|$)")
    compact, row, side, start = "".join(text.split()), np.zeros(len(names) + 1), 1, 0
    while start < len(compact):
        found = part.match(compact, start)
        if found is None or not (found[3] or found[4]) or (found[1] and side < 0):
            raise RError(
                f'The hypothesis "{text}" is not well formed: '
                "contains bad coefficient/variable names.",
                hint=f"The coefficients are: {', '.join(names)}.",
            )
        side, start = -1 if found[1] else side, found.end()
        multiple = side * float(found[2] + (found[3] or "1"))
        row[places.get(found[4], -1)] += multiple if found[4] else -multiple
    return row


def equation_text(row: Array, constant: float, names: tuple[str, ...]) -> str:
    text = ""
    for place in np.flatnonzero(row):
        size = abs(row[place])
        text += " - " if row[place] < 0 else "  + " if text else ""
        text += names[place] if size == 1 else f"{number_text(size)} {names[place]}"
    return f"{text.lstrip()} = {'- ' if constant < 0 else ''}{number_text(abs(constant))}"
