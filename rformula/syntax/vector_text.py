"""The elements of an atomic vector as R constants."""

import numpy as np

from rformula.syntax.literals import escape
from rformula.values import Atomic, Character, Complex, Double, Integer, Raw, as_character
from rformula.values.text.number_text import complex_text, is_na_number, number_text


def range_text(vector: Atomic) -> str | None:
    """``1:5`` for integers that count in steps of one."""
    if not isinstance(vector, Integer) or len(vector) < 2 or vector.is_na().any():
        return None
    first, last = vector.data[0], vector.data[-1]
    return (
        f"{first}:{last}" if np.all(np.diff(vector.data) == (1 if last > first else -1)) else None
    )


def _complex_constant(number: complex, digits: int) -> str | None:
    if number == number:
        return complex_text(number, digits)
    real, imaginary = (
        "NA" if is_na_number(x) else number_text(x, digits) for x in (number.real, number.imag)
    )
    return None if real == imaginary == "NA" else f"complex(real={real}, imaginary={imaginary})"


def constant_texts(vector: Atomic, *, keep_integer: bool, keep_na: bool, digits: int) -> list[str]:
    """Integers may keep their L, and NA its type where nothing else shows it."""
    if isinstance(vector, Double):
        texts = [None if is_na_number(x) else number_text(x, digits) for x in vector.to_list()]
    elif isinstance(vector, Complex):
        texts = [_complex_constant(number, digits) for number in vector.to_list()]
    else:
        texts = as_character(vector.bare()).to_list()
    na, all_na = "NA", all(text is None for text in texts)
    suffix = "L" if keep_integer and isinstance(vector, Integer) else ""
    if (
        (keep_na or suffix)
        and all_na
        and isinstance(vector, Integer | Double | Character | Complex)
    ):
        na = f"NA_{'real' if isinstance(vector, Double) else vector.type_name}_"
    if isinstance(vector, Character):
        return [na if text is None else escape(text, '"') for text in texts]
    prefix = "0x" if isinstance(vector, Raw) else ""
    return [na if text is None else prefix + text + suffix for text in texts]
