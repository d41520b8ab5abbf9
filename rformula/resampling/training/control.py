"""What ``trainControl`` asks for, and the resamples and seeds that it comes to."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rformula.resampling import partitions as make
from rformula.resampling.partitions import Rows
from rformula.values import Array, List, RError, UnsupportedError, Vector, as_integer
from rformula.values.random.stream import RandomStream
from rformula.values.vectors import MAX_INTEGER

_SEED_RANGE = 1_000_000


@dataclass(frozen=True)
class Control:
    """A view of the list, which scripts may have changed since ``trainControl`` made it."""

    fields: List

    def __getitem__(self, name: str) -> Any:
        """A single value as Python's, or None."""
        value = self.fields.get(name)
        return value.to_list()[0] if isinstance(value, Vector) and len(value) else None

    def whole(self, name: str) -> int:
        value = self[name]
        if not isinstance(value, int | float) or not value >= 0:
            raise RError(f"'{name}' of trainControl() must be a number that is not negative")
        if not float(value).is_integer():
            raise UnsupportedError(f"rformula's train() needs a whole number as '{name}'")
        return int(value)

    def rows(self, name: str, size: int) -> Rows | None:
        given = self.fields.get(name)
        if not isinstance(given, Vector):
            return None
        if not isinstance(given, List):
            raise RError(f"`{name}` should be lists of integers.")
        sets = [as_integer(rows).data.astype(np.int64) - 1 for rows in given.data]
        if any(not len(rows) or rows.min() < 0 or rows.max() >= size for rows in sets):
            raise RError(f"`{name}` should hold row numbers between 1 and {size}")
        if given.names is None or len(set(given.names)) < len(sets):
            return make.numbered("Resample", sets)
        return dict(zip(given.names, sets, strict=True))

    @property
    def kind(self) -> "Kind":
        name = str(self["method"] or "").lower()
        if name not in KINDS:
            if name.startswith("adaptive") or name in ("optimism_boot", "boot_all"):
                raise UnsupportedError(f"rformula's train() does not support '{name}' resampling")
            raise RError("Not a recognized resampling method.")
        return KINDS[name]


class Kind(NamedTuple):
    rows: Callable[[RandomStream, Vector, Control], Rows]
    """The training rows."""
    title: Callable[[Control, int], str]
    """From the number of resamples."""


def _slices(size: int, control: Control) -> tuple[Rows, Rows]:
    window, horizon, skip = map(control.whole, ("initialWindow", "horizon", "skip"))
    return make.time_slices(size, window, horizon, bool(control["fixedWindow"]), skip)


_BOOTSTRAP = Kind(
    lambda random, y, c: make.bootstraps(random, len(y), c.whole("number")),
    lambda _, count: f"Bootstrapped ({count} reps)",
)
KINDS = {
    "none": Kind(lambda _, y, c: {"Resample1": np.arange(len(y))}, lambda *_: "None"),
    "oob": Kind(
        lambda _, y, c: {"Resample1": np.arange(len(y))}, lambda *_: "Out of Bag Resampling"
    ),
    "boot": _BOOTSTRAP,
    "boot632": _BOOTSTRAP,
    "cv": Kind(
        lambda random, y, c: make.fold_rows(
            make.fold_numbers(random, y, c.whole("number")), training=True
        ),
        lambda c, _: f"Cross-Validated ({c.whole('number')} fold)",
    ),
    "repeatedcv": Kind(
        lambda random, y, c: make.repeated_folds(random, y, c.whole("number"), c.whole("repeats")),
        lambda c, _: (
            f"Cross-Validated ({c.whole('number')} fold, repeated {c.whole('repeats')} times)"
        ),
    ),
    "loocv": Kind(
        lambda _, y, c: make.fold_rows(np.arange(len(y)), training=True),
        lambda *_: "Leave-One-Out Cross-Validation",
    ),
    "lgocv": Kind(
        lambda random, y, c: make.partitions(random, y, c.whole("number"), c["p"], min(5, len(y))),
        lambda c, count: (
            f"Repeated Train/Test Splits Estimated ({count} reps, {round(100 * c['p'], 1):g}%)"
        ),
    ),
    "timeslice": Kind(
        lambda _, y, c: _slices(len(y), c)[0],
        lambda c, _: (
            f"Rolling Forecasting Origin Resampling ({c.whole('horizon')} held-out with "
            f"{'a' if c['fixedWindow'] else 'no'} fixed window)"
        ),
    ),
}


def side_stream(random: RandomStream) -> RandomStream:
    """The stream that the resamples come from, seeded by one draw."""
    return RandomStream(int(random.sample(MAX_INTEGER, 1)[0]) + 1, random.sample_kind)


def resamples(own: RandomStream, y: Vector, control: Control) -> tuple[Rows, Rows]:
    """Training and held-out rows."""
    given = control.rows("index", len(y))
    training = given or control.kind.rows(own, y, control)
    held_out = control.rows("indexOut", len(y))
    if held_out is None and given is None and control["method"] == "timeslice":
        held_out = _slices(len(y), control)[1]
    elif held_out is None:
        others = [np.flatnonzero(np.bincount(r, minlength=len(y)) == 0) for r in training.values()]
        held_out = make.numbered("Resample", others)
    if not training or len(held_out) != len(training):
        raise RError("There must be a resample, and `index` and `indexOut` must have one length")
    return training, held_out


def seeds(random: RandomStream, control: Control, count: int, fits: int) -> list[Array]:
    """For each resample one for each fit, and last the final model's."""
    given = control.fields.get("seeds")
    if not isinstance(given, List):
        drawn = random.sample(_SEED_RANGE, count * fits + 1) + 1
        return [*drawn[:-1].reshape(count, fits), drawn[-1:]]
    found = [as_integer(some).data for some in given.data]
    if len(found) <= count or any(len(some) < fits for some in found[:-1]) or not len(found[-1]):
        raise RError(
            f"Bad seeds: the seed object should be a list of length {count + 1} with {count} "
            f"integer vectors of size {fits} and the last list element having at least a single "
            "integer"
        )
    return found
