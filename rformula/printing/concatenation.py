"""The text that ``cat`` writes."""

import itertools
from collections.abc import Sequence

from rformula.printing.elements import format_elements
from rformula.printing.style import PrintStyle
from rformula.printing.text import display_width
from rformula.values import NULL, Atomic, Complex, Double, List, RValue, Symbol, as_character
from rformula.values.base import Null
from rformula.values.text.number_text import number_texts


def cat_text(
    values: Sequence[RValue],
    separators: Sequence[str],
    style: PrintStyle,
    fill: float | None = None,
    labels: Sequence[str] = (),
) -> str:
    """Of values that are `is_writable`. Lines break at the width ``fill``, after ``labels``."""
    # An empty vector still gets its separator. NULL does not, unless it comes first.
    items = [
        text
        for place, value in enumerate(values, 1)
        if value is not NULL or place == 1
        for text in _texts(value, style) or [""]
    ]
    if fill is not None:
        return _filled(items, separators, fill, labels)
    ending = "\n" if "\n" in "".join(separators) else ""
    if len(separators) == 1:
        return separators[0].join(items) + ending
    pairs = zip(items, itertools.cycle(separators))
    return "".join([piece for pair in pairs for piece in pair][:-1]) + ending


def _filled(items: list[str], separators: Sequence[str], fill: float, labels: Sequence[str]) -> str:
    starts = itertools.cycle([label + " " for label in labels] or [""])
    pieces: list[str] = []
    used = 0
    for item, separator in zip(items, itertools.cycle(separators)):
        needed = display_width(item) + display_width(separator)
        if not pieces or used + needed > fill:
            start = next(starts)
            pieces.append("\n" + start if pieces else start)
            used = display_width(start)
        pieces += [item, separator]
        used += needed
    return "".join(pieces[:-1]) + "\n"


def is_writable(value: RValue) -> bool:
    return isinstance(value, Atomic | Symbol) or (isinstance(value, List | Null) and not len(value))


def _texts(value: RValue, style: PrintStyle) -> list[str]:
    if isinstance(value, Double):
        texts = number_texts(value.data, style.digits, style.scipen)
        mark = style.decimal_mark
        return texts if mark == "." else [text.replace(".", mark) for text in texts]
    if isinstance(value, Complex):
        return [format_elements(Complex.of([x]), style)[0] for x in value.data]
    if isinstance(value, Atomic):
        return ["NA" if text is None else text for text in as_character(value.bare()).data.tolist()]
    return [value.name] if isinstance(value, Symbol) else []
