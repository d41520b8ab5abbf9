"""The elements of an atomic vector as text, in the one format that they share.

format_elements(Double.of([1.5, 10, None]), PrintStyle())  ->  [" 1.5", "10.0", "  NA"]
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from rformula.printing.style import PrintStyle
from rformula.printing.text import Justify, display_width, pad, pad_all
from rformula.syntax.literals import escape
from rformula.values import Character, Complex, Double, Vector, as_character
from rformula.values.text.number_text import format_numbers
from rformula.values.vectors import is_na_real


def format_elements(
    vector: Vector, style: PrintStyle, *, nsmall: int = 0, part_width: int = 0
) -> list[str]:
    """Each element as ``print`` shows it, padded to a common width.

    Both parts of a complex number take at least ``part_width``.
    """
    if isinstance(vector, Character):
        return pad_all(string_texts(vector.data, style), "right" if style.right else "left")
    na = "NA" if style.na_print is None else style.na_print
    if isinstance(vector, Double):
        texts = format_numbers(vector.data, style.digits, nsmall=nsmall, scipen=style.scipen, na=na)
    elif isinstance(vector, Complex):
        texts = _complex_texts(vector, style, nsmall, na, part_width)
    else:
        plain = as_character(vector.bare()).data.tolist()
        return pad_all([na if text is None else text for text in plain], "right")
    if style.decimal_mark != ".":
        return [text.replace(".", style.decimal_mark) for text in texts]
    return texts


def string_texts(strings: Iterable[str | None], style: PrintStyle) -> list[str]:
    """Strings escaped and perhaps quoted, not padded."""
    quote = '"' if style.quote else ""
    na = style.na_print if style.na_print is not None else "NA" if quote else "<NA>"
    return [na if text is None else escape(text, quote) for text in strings]


def label_texts(labels: Iterable[str | None]) -> list[str]:
    """Names or dimnames as they print."""
    return ["<NA>" if label is None else escape(label) for label in labels]


def justified(texts: list[Any], justify: Justify, width: int) -> list[Any]:
    """Strings padded so that they have one width once ``print`` has escaped them. NA stays."""
    if justify == "none":
        return texts
    extras = [0 if x is None else display_width(escape(x)) - display_width(x) for x in texts]
    if None not in texts and not any(extras):
        return pad_all(texts, justify, width)
    width = max([width, *(display_width(escape(text)) for text in texts if text is not None)])
    return [
        None if text is None else pad(text, width - extra, justify)
        for text, extra in zip(texts, extras, strict=True)
    ]


def _complex_texts(
    vector: Complex, style: PrintStyle, nsmall: int, na: str, width: int
) -> list[str]:
    real, imaginary = vector.data.real.copy(), vector.data.imag.copy()
    present = ~(is_na_real(real) | is_na_real(imaginary))
    parts = [
        format_numbers(part[present], style.digits, nsmall=nsmall, scipen=style.scipen)
        for part in (real, np.abs(imaginary))
    ]
    signs = np.where(imaginary[present] < 0, "-", "+")
    texts = np.full(len(vector), na, object)
    texts[present] = [
        f"{a.rjust(width)}{sign}{b.rjust(width)}i"
        for a, sign, b in zip(parts[0], signs, parts[1], strict=True)
    ]
    return pad_all(texts.tolist(), "right")
