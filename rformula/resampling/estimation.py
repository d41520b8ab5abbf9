"""performanceEstimation's five ways of splitting the rows, with its seeding.

Repetition r starts from ``set.seed(seed * r)``. Each learner goes on from where drawing the split
left the stream, so all folds of a repetition start from the same place.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from rformula.resampling.splits import Split
from rformula.values import Array, Number, RError, Vector, as_double
from rformula.values.factors import as_factor, codes_of, is_factor
from rformula.values.numerics.intervals import equal_breaks, interval_codes
from rformula.values.random.stream import RandomStream, SampleKind
from rformula.values.vectors import MAX_INTEGER

MAX_ITERATIONS = 1_000_000
_NUMERIC_STRATA = 10


class GivenRows(NamedTuple):
    """One of the user's own splits, zero-based."""

    test: Array
    train: Array | None = None


@dataclass(frozen=True, kw_only=True)
class Method(ABC):
    repetitions: int = 1
    seed: float = 1234
    given: Sequence[GivenRows] | None = None

    takes_given_training: ClassVar[bool] = False
    """Otherwise the training rows of a given split are always all the others."""

    def __post_init__(self) -> None:
        if not 1 <= self.repetitions <= MAX_ITERATIONS:
            raise RError(f"the number of repetitions must be from 1 to {MAX_ITERATIONS}")
        if self.takes_given_training and any(rows.train is None for rows in self.given or ()):
            raise RError("each of these 'dataSplits' must be a list of 'train' and 'test' rows")

    def splits(self, response: Vector, sample_kind: SampleKind) -> list[Split]:
        random = RandomStream(sample_kind=sample_kind)
        if self.given is None:
            return list(self._drawn(response, random))
        rows, splits = np.arange(len(response)), []
        for number, (test, train) in enumerate(self.given, 1):
            own = train if self.takes_given_training else None
            used = test if own is None else np.append(test, own)
            if not len(test) or used.min() < 0 or used.max() >= len(rows):
                raise RError(f"split {number} of 'dataSplits' needs rows from 1 to {len(rows)}")
            start, label = self._given_start(number), f"split {number}"
            splits.append(Split(rows if own is None else own, test, start, label, own is None))
        return splits

    def _given_start(self, number: int) -> int | None:
        return None

    def _seed(self, repetition: int) -> int:
        if not abs(self.seed * repetition) <= MAX_INTEGER:
            hint = f"Repetition {repetition} is seeded with {repetition} times 'seed'."
            raise RError("supplied seed is not a valid integer", hint=hint)
        return int(self.seed * repetition)

    def _shuffles(self, size: int, random: RandomStream) -> Iterator[tuple[int, Array, Array]]:
        """Each repetition's number, order of the rows, and stream."""
        for repetition in range(1, self.repetitions + 1):
            random.seed(self._seed(repetition))
            order = random.sample(size)
            yield repetition, order, random.state

    @abstractmethod
    def _drawn(self, response: Vector, random: RandomStream) -> Iterator[Split]: ...


def _stratum_codes(response: Vector) -> Array:
    if is_factor(response) or not isinstance(response, Number):
        return codes_of(as_factor(response))
    values = as_double(response).data
    if not len(known := values[np.isfinite(values)]):
        return np.full(len(values), -1)
    breaks = equal_breaks(known.min(), known.max(), _NUMERIC_STRATA)
    return interval_codes(values, breaks, right=True, include_lowest=False)


def _strata(order: Array, response: Vector, stratified: bool) -> list[Array]:
    """The shuffled rows of each stratum. A row without a response is in none."""
    if not stratified:
        return [order]
    codes = _stratum_codes(response)[order]
    return [order[codes == code] for code in np.unique(codes[codes >= 0])] or [order[:0]]


@dataclass(frozen=True, kw_only=True)
class CrossValidation(Method):
    """Folds have equal sizes, so the rows left over are never tested."""

    folds: int = 10
    stratified: bool = False

    def _drawn(self, response: Vector, random: RandomStream) -> Iterator[Split]:
        if not 2 <= self.folds <= len(response):
            raise RError(f"the number of folds must be from 2 to {len(response)}, the rows")
        for repetition, order, stream in self._shuffles(len(response), random):
            blocks = [
                rows[: len(rows) - len(rows) % self.folds].reshape(self.folds, -1)
                for rows in _strata(order, response, self.stratified)
            ]
            tests = np.hstack(blocks)
            if not tests.size:
                raise RError(f"no stratum has a row for each of the {self.folds} folds")
            for fold, test in enumerate(tests, 1):
                yield Split(order, test, stream, f"repetition {repetition}, fold {fold}", True)


@dataclass(frozen=True, kw_only=True)
class Holdout(Method):
    size: float = 0.3
    """Of the test rows: a share, or from 1 up a count."""
    stratified: bool = False

    def _drawn(self, response: Vector, random: RandomStream) -> Iterator[Split]:
        total = len(response)
        if not self.size < total:
            raise RError(f"a holdout of {self.size:g} rows leaves none of {total} to train on")
        for repetition, order, stream in self._shuffles(total, random):
            strata = _strata(order, response, self.stratified)
            test = np.concatenate([rows[: self._count(len(rows), total)] for rows in strata])
            if not len(test):
                raise RError("the holdout is too small to have a row")
            yield Split(order, test, stream, f"repetition {repetition}", True)

    def _count(self, rows: int, total: int) -> int:
        return max(int(rows * self.size), 0) if self.size < 1 else rows * int(self.size) // total


@dataclass(frozen=True, kw_only=True)
class Bootstrap(Method):
    repetitions: int = 200

    takes_given_training = True

    def _drawn(self, response: Vector, random: RandomStream) -> Iterator[Split]:
        size = len(response)
        for repetition in range(1, self.repetitions + 1):
            random.seed(self._seed(repetition))
            drawn = random.indices(size, size)
            test = np.flatnonzero(np.bincount(drawn, minlength=size) == 0)
            yield Split(drawn, test, random.state, f"repetition {repetition}")


def resubstitution(size: int) -> Split:
    rows = np.arange(size)
    return Split(rows, rows, None, "the fit to all rows")


def blended(scores: Array, on_training: Array) -> Array:
    """Efron's .632 estimate."""
    return np.asarray(0.632 * scores + 0.368 * on_training)


@dataclass(frozen=True, kw_only=True)
class LeaveOneOut(Method):
    def splits(self, response: Vector, sample_kind: SampleKind) -> list[Split]:
        if self.given is not None and len(self.given) != len(response):
            raise RError(f"LOOCV needs {len(response)} 'dataSplits', one for each row")
        return super().splits(response, sample_kind)

    def _drawn(self, response: Vector, random: RandomStream) -> Iterator[Split]:
        rows = np.arange(len(response))
        for row in range(1, len(rows) + 1):
            yield Split(rows, rows[row - 1 : row], self._seed(row), f"row {row}", True)


@dataclass(frozen=True, kw_only=True)
class MonteCarlo(Method):
    """Windows of consecutive rows. The stream runs on from one repetition to the next."""

    repetitions: int = 10
    train_size: float = 0.25
    test_size: float = 0.25

    takes_given_training = True

    def _given_start(self, number: int) -> int | None:
        return self._seed(1) if number == 1 else None

    def _drawn(self, response: Vector, random: RandomStream) -> Iterator[Split]:
        rows = np.arange(len(response))
        sizes = self.train_size, self.test_size
        if not all(0 < size < len(rows) for size in sizes):
            raise RError("mcEstimates:: Invalid train/test sizes.")
        train, test = (int(size * len(rows) if size < 1 else size) for size in sizes)
        if train + test >= len(rows) or min(train, test) < 1:
            raise RError("mcEstimates:: Invalid train/test sizes.")
        places = len(rows) - train - test + 1
        if self.repetitions > places:
            raise RError(
                "cannot take a sample larger than the population when 'replace = FALSE'",
                hint=f"There is room for {places} repetitions.",
            )
        random.seed(self._seed(1))
        starts = np.sort(random.sample(places, self.repetitions)) + train
        for number, start in enumerate(starts.tolist(), 1):
            window = rows[start - train : start], rows[start : start + test]
            yield Split(*window, random.state if number == 1 else None, f"repetition {number}")
