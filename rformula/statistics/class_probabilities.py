"""How well the probabilities of an event rank the rows, and how true they are, as caret tells."""

from typing import Any

import numpy as np

from rformula.statistics.distributions.continuous import BETA
from rformula.values import NA_REAL, Array
from rformula.values.factors import make_factor
from rformula.values.numerics.intervals import interval_codes, interval_labels


def lift_table(chances: Array, is_event: Array, models: int) -> dict[str, Array]:
    """At 1, each score and 0. caret counts each row once for each of the ``models``."""
    cuts = np.array([*dict.fromkeys([1.0, *np.unique(chances)[::-1].tolist(), 0.0])])
    events, rows = (
        len(p) - np.searchsorted(np.sort(p), cuts) for p in (chances[is_event], chances)
    )
    found, share = events / is_event.sum(), 100 * is_event.mean()
    return {
        "cuts": cuts,
        "events": models * events,
        "n": models * rows,
        "Sn": found,
        "Sp": 1 - (rows - events) / (~is_event).sum(),
        "EventPct": 100 * events / np.maximum(rows, 1),
        "CumEventPct": 100 * found,
        "lift": 100 * events / rows / share,
        "CumTestedPct": 100 * rows / len(chances),
    }


def calibration_table(chances: Array, is_event: Array, bands: int) -> dict[str, Any]:
    """The percentage of events in each band of probability, with exact 95% limits."""
    breaks = np.arange(bands + 1) / bands
    codes = interval_codes(chances, breaks, True, True) + 1
    events, rows = (np.bincount(c, minlength=bands + 1)[1:] for c in (codes[is_event], codes))
    lower = np.where(events, BETA.quantile(0.025, events, rows - events + 1), 0)
    upper = np.where(events < rows, BETA.quantile(0.975, events + 1, rows - events), 1)
    return {
        "bin": make_factor(np.arange(bands), interval_labels(breaks, True, True, 3)),
        "Percent": np.where(rows, 100 * events / rows, 0),
        "Lower": np.where(rows, 100 * lower, NA_REAL),
        "Upper": np.where(rows, 100 * upper, NA_REAL),
        "Count": events.astype(float),
        "midpoint": 50 * (breaks[1:] + breaks[:-1]),
    }
