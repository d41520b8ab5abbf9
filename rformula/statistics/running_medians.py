"""Running medians, and Tukey's (1977) rule for their ends."""

import numpy as np

from rformula.values import Array

_BIG = np.finfo(float).max / 8  # the end rule must not overflow on it


def running_medians(x: Array, width: int) -> Array:
    """For an odd width. The values too near the ends for a whole window are kept."""
    import pandas as pd  # SciPy 1.15.0's median_filter is wrong for wide windows

    half, result, order = width // 2, x.copy(), np.argsort(x)
    ranks = pd.Series(np.argsort(order))  # pandas would take infinite values for missing ones
    middles = ranks.rolling(width).median().to_numpy()[width - 1 :]
    result[half : len(x) - half] = x[order[middles.astype(int)]]
    return result


def medians_across_gaps(x: Array, width: int, first_sign: int) -> Array:
    """Missing values count as huge ones of alternating sign, and stay missing if they win."""
    gaps = np.isnan(x)
    huge = first_sign * _BIG * (-1.0) ** (np.cumsum(gaps) - 1)
    result = running_medians(np.where(gaps, huge, x), width)
    return np.where(gaps & (np.abs(result) == _BIG), x, result)


def _median(values: Array) -> float:
    """Without the missing values. In a window wider than 3, R takes the lower middle one."""
    known = np.sort(values[~np.isnan(values)])
    if len(known) and len(values) > 3:
        return float(known[(len(known) - 1) // 2])
    return float(np.median(known)) if len(known) else np.nan


def smoothed_ends(y: Array, width: int) -> Array:
    """Ever narrower medians towards each end, and at the end itself one with an extrapolation."""
    half, result = width // 2, y.copy()
    if half < 1 or len(y) < 3:
        return result
    for given, smooth in ((y, result), (y[::-1], result[::-1])):
        for place in range(1, min(half, len(y) // 2)):
            smooth[place] = _median(given[: 2 * place + 1])
    for given, smooth in ((y, result), (y[::-1], result[::-1])):
        smooth[0] = _median(
            np.array([given[0], smooth[1], smooth[1] - 2 * (smooth[2] - smooth[1])])
        )
    return result
