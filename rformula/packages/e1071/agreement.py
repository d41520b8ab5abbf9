"""``classAgreement``."""

from rformula.resampling.prediction_scores import partition_agreement
from rformula.runtime.binding import r_function
from rformula.values import Double, RError


@r_function("classAgreement")
def class_agreement(tab: Double) -> dict[str, float]:
    if len(tab.dim or ()) != 2:
        raise RError("'tab' must be a two-way table")
    return partition_agreement(tab.shaped())
