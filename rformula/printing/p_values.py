"""P-values as text."""

import math
import sys

import numpy as np

from rformula.printing.text import max_width
from rformula.values import Array
from rformula.values.text.number_text import format_numbers


def format_p_values(
    p_values: Array,
    digits: int = 5,
    eps: float = sys.float_info.epsilon,
    *,
    na: str = "NA",
    scipen: int = 0,
    nsmall: int = 0,
) -> list[str]:
    """``format.pval``. Small values get a format apart, and those below ``eps`` show as a bound."""
    texts = np.full(len(p_values), na, object)
    tiny, shown = p_values < eps, p_values >= eps
    exponents = np.floor(np.log10(np.where(p_values > 0, p_values, 1e-50)))
    fixed = (exponents >= -3) | ((exponents == -4) & (digits > 1))
    for group in (shown & fixed, shown & ~fixed):
        texts[group] = format_numbers(p_values[group], digits, scipen=scipen, nsmall=nsmall)
    if tiny.any():
        digits = max(1, digits - 2)
        room = max_width(texts[shown].tolist()) if shown.any() else math.inf
        if digits > 1 and digits + 6 > room:
            digits = max(1, int(room) - 7)
        is_tight = digits == 1 and (room <= 6 or not shown.any())
        texts[tiny] = ("<" if is_tight else "< ") + format_numbers([eps], digits, scipen=scipen)[0]
    return list(texts.tolist())
