"""R's built-in constants."""

import math
import string

import numpy as np

from rformula.runtime.binding import r_constant
from rformula.values.times.calendar import MONTH_NAMES
from rformula.values.vectors import MAX_INTEGER


@r_constant("pi")
def pi() -> float:
    return math.pi


@r_constant("T")
def true() -> bool:
    return True


@r_constant("F")
def false() -> bool:
    return False


@r_constant("letters")
def small_letters() -> list[str]:
    return list(string.ascii_lowercase)


@r_constant("LETTERS")
def capital_letters() -> list[str]:
    return list(string.ascii_uppercase)


@r_constant("month.name")
def month_names() -> list[str]:
    return list(MONTH_NAMES)


@r_constant("month.abb")
def month_abbreviations() -> list[str]:
    return [month[:3] for month in MONTH_NAMES]


def _float_facts(prefix: str, kind: type[np.floating]) -> dict[str, float]:
    facts = np.finfo(kind)
    described = {"eps": float(facts.eps), "neg.eps": float(facts.epsneg)}
    if kind is np.float64:
        described |= {"xmin": float(facts.tiny), "xmax": float(facts.max), "base": 2}
    described |= {
        "digits": facts.nmant + 1, "rounding": 5, "guard": 0, "ulp.digits": facts.machep,
        "neg.ulp.digits": facts.negep, "exponent": facts.nexp, "min.exp": facts.minexp,
        "max.exp": facts.maxexp,
    }  # fmt: skip
    return {f"{prefix}.{name}": value for name, value in described.items()}


@r_constant(".Machine")
def machine() -> dict[str, float]:
    sizes = {
        "long": np.long, "longlong": np.longlong, "longdouble": np.longdouble, "pointer": np.intp,
        "time_t": np.int64,
    }  # fmt: skip
    return {
        **_float_facts("double", np.float64),
        "integer.max": MAX_INTEGER,
        **{f"sizeof.{name}": np.dtype(kind).itemsize for name, kind in sizes.items()},
        **_float_facts("longdouble", np.longdouble),
    }
