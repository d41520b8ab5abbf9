"""R's default random stream, bit for bit: Mersenne Twister, inversion, rejection sampling."""

import math
from collections.abc import Callable
from typing import Literal

import numpy as np

from rformula.values.base import Array
from rformula.values.random.normal_quantile import normal_quantile, normal_quantiles
from rformula.values.random.shuffling import accepted_candidates, taken_items

SampleKind = Literal["Rejection", "Rounding"]

WORDS = 624
_TO_UNIT = 2.3283064365386963e-10  # 2^-32
_SMALLEST = 0.5 * 2.328306437080797e-10  # stands in for a draw of zero
_SCRAMBLING_STEPS = 51
_FEW_NORMALS = 32  # below these counts, NumPy's cost per call outweighs a Python loop
_FEW_PICKS = 2000
_FEW_INDICES = 64
_ONE_CHUNK = 2**15  # the largest size for which a candidate takes one uniform
_BLOCK = 16384  # draws whose temporary arrays stay in the processor's cache


def _congruential_steps() -> tuple[Array, Array]:
    """Multiplier and increment that take a seed straight to each word of the state."""
    multiplier, increment, steps = 1, 0, []
    for _ in range(_SCRAMBLING_STEPS + WORDS):
        multiplier, increment = multiplier * 69069 % 2**32, (increment * 69069 + 1) % 2**32
        steps.append((multiplier, increment))
    table = np.array(steps[_SCRAMBLING_STEPS:], np.uint32)
    return table[:, 0], table[:, 1]


_MULTIPLIERS, _INCREMENTS = _congruential_steps()


class RandomStream:
    """The stream of one session. Compiled kernels copy ``state`` out, draw, and copy it back."""

    unsaved: tuple[Array, Array] | None = None
    """Where a routine that never saves ``.Random.seed`` started drawing, and where it stopped."""

    def __init__(self, seed: int | None = None, sample_kind: SampleKind = "Rejection") -> None:
        self.sample_kind = sample_kind
        self._generator: np.random.MT19937 | None = None  # np.random is slow to import
        if seed is not None:
            self.seed(seed)

    @property
    def _bits(self) -> "np.random.MT19937":
        if self._generator is None:
            self._generator = np.random.MT19937()
        return self._generator

    @property
    def state(self) -> Array:
        """A copy of ``.Random.seed[-1]`` as uint32: the position, then the 624 words."""
        state = self._bits.state["state"]
        return np.concatenate([np.array([state["pos"]], np.uint32), state["key"]])

    @state.setter
    def state(self, words: Array) -> None:
        self.unsaved = None
        self._bits.state = {
            "bit_generator": "MT19937",
            "state": {"key": words[1:].tolist(), "pos": int(words[0])},
        }

    def seed(self, seed: int) -> None:
        """``set.seed(seed)``."""
        words = _MULTIPLIERS * np.uint32(seed % 2**32) + _INCREMENTS
        self.state = np.concatenate([np.array([WORDS], np.uint32), words])

    def uniform(self) -> float:
        return self._bits.random_raw() * _TO_UNIT or _SMALLEST

    def uniform_source(self) -> Callable[[], float]:
        """A quicker `uniform`, for a run of draws during which no R code runs."""
        raw = self._bits.random_raw
        return lambda: raw() * _TO_UNIT or _SMALLEST

    def uniforms(self, count: int) -> Array:
        draws: Array = np.maximum(self._bits.random_raw(count) * _TO_UNIT, _SMALLEST)
        return draws

    def normal_probabilities(self, count: int) -> Array:
        """The probabilities that R inverts to get normals; each takes two uniforms."""
        pairs = self.uniforms(2 * count)
        probabilities: Array = (np.floor(2.0**27 * pairs[::2]) + pairs[1::2]) / 2.0**27
        return probabilities

    def normals(self, count: int) -> Array:
        """``rnorm(count)``."""
        if count < _FEW_NORMALS:
            words = iter(self._bits.random_raw(2 * count).tolist())
            points = [
                ((coarse >> 5) + (fine * _TO_UNIT or _SMALLEST)) / 2.0**27
                for coarse, fine in zip(words, words, strict=True)
            ]
            return np.array([*map(normal_quantile, points)], np.float64)
        if count <= _BLOCK:
            return normal_quantiles(self.normal_probabilities(count))
        draws = np.empty(count)  # first, so that too many are refused before any is drawn
        for start in range(0, count, _BLOCK):
            draws[start : start + _BLOCK] = self.normals(min(_BLOCK, count - start))
        return draws

    def indices(self, size: int, count: int) -> Array:
        """``sample.int(size, count, replace = TRUE) - 1``."""
        if self.sample_kind == "Rounding":
            return (size * self.uniforms(count)).astype(np.int64)
        if count <= _FEW_INDICES // 4 and size <= _ONE_CHUNK:
            return np.array([self._index(size) for _ in range(count)], np.int64)
        bits = (size - 1).bit_length()
        accepted = [np.empty(0, np.int64)]
        # Asking only for as many as are still needed never draws past R's last uniform.
        while count:
            candidates = self._candidates(bits, count)
            accepted.append(candidates[candidates < size])
            count -= len(accepted[-1])
        return np.concatenate(accepted)

    def _index(self, size: int) -> int:
        """One draw below a small size, without NumPy's cost for each array."""
        raw, mask = self._bits.random_raw, (1 << (size - 1).bit_length()) - 1
        while (pick := raw() >> 16 & mask) >= size:
            pass
        return int(pick)

    def _candidates(self, bits: int, count: int) -> Array:
        """Numbers of that many bits, each put together from 16 bits of every uniform."""
        width = bits // 16 + 1
        chunks = self._bits.random_raw(count * width).view(np.int64) >> 16
        numbers = chunks[::width]
        for place in range(1, width):
            numbers = (numbers << 16) | chunks[place::width]
        masked: Array = numbers & ((1 << bits) - 1)
        return masked

    def shrinking_indices(self, size: int, count: int) -> list[int]:
        """One index below each of size, size - 1, ..., as sampling without replacement draws."""
        if self.sample_kind == "Rounding":
            sizes = np.arange(size, size - count, -1)
            return list((sizes * self.uniforms(count)).astype(np.int64).tolist())
        if count <= _FEW_INDICES and size <= _ONE_CHUNK:
            return list(map(self._index, range(size, size - count, -1)))
        picks: list[int] = []
        while len(picks) < count:
            bits = (size - 1).bit_length()
            with_these_bits = size - math.floor(2 ** (bits - 1))
            for pick in self._candidates(bits, min(count - len(picks), with_these_bits)).tolist():
                if pick < size:
                    picks.append(pick)
                    size -= 1
        return picks

    def _many_shrinking_indices(self, size: int, count: int) -> Array:
        blocks = []
        while count > _FEW_PICKS and self.sample_kind == "Rejection":
            bits = (size - 1).bit_length()
            wanted = min(count, size - 2 ** (bits - 1), size // 16)
            blocks.append(accepted_candidates(self._candidates(bits, wanted), size))
            size, count = size - len(blocks[-1]), count - len(blocks[-1])
        return np.concatenate([*blocks, np.array(self.shrinking_indices(size, count), np.int64)])

    def sample(self, size: int, count: int | None = None, *, redraws: bool | None = None) -> Array:
        """``sample.int(size, count, useHash = redraws) - 1``; a whole permutation by default."""
        count = size if count is None else count
        if (size > 1e7 and count <= size / 2) if redraws is None else redraws:
            distinct: dict[int, None] = {}
            while len(distinct) < count:
                distinct |= dict.fromkeys(self.indices(size, count - len(distinct)).tolist())
            return np.array(list(distinct), np.int64)
        if count > _FEW_PICKS:
            return taken_items(self._many_shrinking_indices(size, count), size)
        moved: dict[int, int] = {}  # each chosen slot is refilled with the last item left
        chosen = []
        for pick in self.shrinking_indices(size, count):
            size -= 1
            chosen.append(moved.get(pick, pick))
            moved[pick] = moved.get(size, size)
        return np.array(chosen, np.int64)
