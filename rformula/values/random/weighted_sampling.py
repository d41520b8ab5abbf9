"""``sample`` with ``prob``, drawing what R draws.

R searches the weights from the largest down. It orders them by heapsort, which is not stable,
so the same heapsort decides here which of two equal weights comes first.
"""

import math

import numpy as np

from rformula.values.base import Array
from rformula.values.errors import RError
from rformula.values.random.stream import RandomStream

_LEAST_BLOCK = 64
_ALIAS_FROM = 200  # with more weights that matter than this, R uses Walker's method


def weighted_sample(stream: RandomStream, weights: Array, count: int, *, replace: bool) -> Array:
    """``sample.int(length(weights), count, replace, weights) - 1``."""
    shares = normalised(weights, 1 if replace else count)
    if replace and np.count_nonzero(len(shares) * shares > 0.1) > _ALIAS_FROM:
        return _by_alias(stream, shares, count)
    order = _descending_order(shares)
    if replace:
        bounds = np.cumsum(shares[order])[:-1]
        return order[np.searchsorted(bounds, stream.uniforms(count))]
    return order[_without_replacement(stream, shares[order], count)]


def normalised(weights: Array, needed: int = 1) -> Array:
    """Checked weights as shares of one; at least ``needed`` must be positive."""
    if not np.isfinite(weights).all():
        raise RError("NA in probability vector")
    if (weights < 0).any():
        raise RError("negative probability")
    if np.count_nonzero(weights) < max(needed, 1):
        raise RError("too few positive probabilities")
    shares: Array = weights / np.cumsum(weights)[-1]  # summed in order, as R sums them
    return shares


def _descending_order(shares: Array) -> Array:
    order = np.argsort(-shares)
    if np.diff(shares[order]).all():
        return order
    keys = shares.tolist()
    heap = list(range(len(keys)))
    for root in reversed(range(len(heap) // 2)):
        _sift(heap, keys, root, len(heap))
    for end in reversed(range(1, len(heap))):
        heap[0], heap[end] = heap[end], heap[0]
        _sift(heap, keys, 0, end)
    return np.array(heap, np.int64)


def _sift(heap: list[int], keys: list[float], place: int, end: int) -> None:
    item = heap[place]
    while (child := 2 * place + 1) < end:
        if child + 1 < end and keys[heap[child]] > keys[heap[child + 1]]:
            child += 1
        if keys[item] <= keys[heap[child]]:
            break
        heap[place], place = heap[child], child
    heap[place] = item


def _without_replacement(stream: RandomStream, shares: Array, count: int) -> Array:
    """Each draw is the first item left at which the running total reaches its target.

    R adds up from the start every time. Totals by block find the same item, unless the target
    is so near a boundary that rounding decides; only then is R's sum repeated.
    """
    width = max(math.isqrt(len(shares)), _LEAST_BLOCK)
    totals = np.add.reduceat(shares, np.arange(0, len(shares), width))
    chosen, mass, doubt = np.empty(count, np.int64), 1.0, len(shares) * 2.0**-50
    for draw, uniform in enumerate(stream.uniforms(count).tolist()):
        target, ends = mass * uniform, totals.cumsum()
        block = min(int(ends.searchsorted(target)), len(ends) - 1)
        rest = target - (ends[block - 1] if block else 0.0)
        inner = shares[block * width : (block + 1) * width].cumsum()
        low, high = inner.searchsorted((rest - doubt, rest + doubt)).tolist()
        place = block * width + low
        if low != high or high == len(inner) or rest < doubt:
            left = np.flatnonzero(shares)
            place = int(left[shares[left[:-1]].cumsum().searchsorted(target)])
        chosen[draw], block = place, place // width
        mass -= shares[place]
        shares[place] = 0
        totals[block] = shares[block * width : (block + 1) * width].sum()
    return chosen


def _by_alias(stream: RandomStream, shares: Array, count: int) -> Array:
    """Walker's alias method, as Ripley (1987, algorithm 3.13B) sets it up."""
    size = len(shares)
    scaled = shares * size
    light, heavy = np.flatnonzero(scaled < 1).tolist(), np.flatnonzero(scaled >= 1).tolist()
    cutoffs, aliases = scaled.tolist(), list(range(size))
    for item in light:  # a heavy item that has given enough away joins the end of this list
        if not heavy:
            break
        donor = aliases[item] = heavy[-1]
        cutoffs[donor] += cutoffs[item] - 1
        if cutoffs[donor] < 1:
            light.append(heavy.pop())
    if stream.sample_kind == "Rounding":
        points = stream.uniforms(count) * size
        cells = points.astype(np.int64)
        stays = points < np.array(cutoffs)[cells] + cells
    else:
        cells, uniforms = _cells_and_uniforms(stream, size, count)
        stays = uniforms < np.array(cutoffs)[cells]
    return np.where(stays, cells, np.array(aliases)[cells])


def _cells_and_uniforms(stream: RandomStream, size: int, count: int) -> tuple[Array, Array]:
    """Pairs of an index drawn by rejection and the uniform that follows it."""
    bits = (size - 1).bit_length()
    span = bits // 16 + 1  # uniforms to a candidate
    cells, uniforms, unused = [np.empty(0, np.int64)], [np.empty(0)], np.empty(0)
    while count:
        # Even if none is rejected, this many are spent, so the stream never runs ahead of R's.
        draws = np.append(unused, stream.uniforms(count * (span + 1) - len(unused)))
        chunks = (draws * 2**16).astype(np.int64)
        candidates = (chunks if span == 1 else chunks[:-1] << 16 | chunks[1:]) & (1 << bits) - 1
        is_inside, accepted, place = (candidates < size).tolist(), [], 0
        while place + span < len(draws):
            if is_inside[place]:
                accepted.append(place)
                place += 1
            place += span
        cells.append(candidates[accepted])
        uniforms.append(draws[span:][accepted])
        count, unused = count - len(accepted), draws[place:]
    return np.concatenate(cells), np.concatenate(uniforms)
