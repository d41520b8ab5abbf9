"""The vote among each row's nearest neighbours, with the ties and draws of ``class::knn``."""

import numpy as np

from rformula.kernels import kernel_array, warm_up
from rformula.models.draws import entry, inlined, uniform
from rformula.values import Array, RError
from rformula.values.random.stream import RandomStream

_MAX_TIES = 1000
_FUZZ = 1 + 1e-4  # squared distances this close to the k-th count as equal to it
_FAR = 0.99 * np.finfo(float).max
_BLOCK = 256
_CELLS_PER_CALL = 200_000_000  # so that Ctrl-C is seen


@inlined
def _measure(train: Array, start: int, point: Array, distances: Array) -> None:
    distances[:] = 0.0
    for column in range(len(point)):
        values, value = train[column][start:], point[column]
        for i in range(len(distances)):
            distances[i] += (value - values[i]) * (value - values[i])


@inlined
def _admit(nearest: Array, kept: int, k: int, distance: float, label: float) -> int:
    """Insert into the list of distances and labels, and give its length.

    It grows only for an exact tie with the k-th place, even an empty one. So, as in R, whether a
    near tie gets to vote depends on the order of the rows.
    """
    place = kept
    while place and distance < nearest[place - 1, 0]:
        nearest[place, 0], nearest[place, 1] = nearest[place - 1, 0], nearest[place - 1, 1]
        place -= 1
    nearest[place, 0], nearest[place, 1] = distance, label
    return kept + int(nearest[kept, 0] <= nearest[k - 1, 0])


@inlined
def _search(
    train: Array, labels: Array, point: Array, own: int, k: int, distances: Array, nearest: Array
) -> int:
    """How many neighbours now head ``nearest``, or -1 if there are too many ties."""
    kept = k
    for place in range(k):
        nearest[place, 0] = _FAR
    reach = _FAR
    for start in range(0, len(labels), _BLOCK):
        block = distances[: min(_BLOCK, len(labels) - start)]
        _measure(train, start, point, block)
        for i in range(len(block)):
            if block[i] <= reach and start + i != own:
                kept = _admit(nearest, kept, k, block[i], labels[start + i])
                reach = nearest[k - 1, 0] * _FUZZ
                if kept >= len(nearest) - 1:
                    return -1
    voters = 0
    while voters < kept and nearest[voters, 0] <= reach:
        voters += 1
    return voters


@inlined
def _decide(stream: Array, votes: Array, least: int, extras: int) -> tuple[int, int]:
    winner, most, ties = -1, least - 1 + extras if least else 0, 1
    for label in range(len(votes)):
        if votes[label] > most:
            winner, most, ties = label, votes[label], 1
        elif votes[label] == most and votes[label] >= least:
            ties += 1
            if ties * uniform(stream) < 1:
                winner = label
    return winner, most


@entry
def _vote(
    stream: Array, train: Array, labels: Array, test: Array, own_start: int, k: int, least: int,
    distances: Array, nearest: Array, votes: Array, winners: Array, shares: Array,
) -> bool:  # fmt: skip
    """False if there are too many ties. Test row i is training row ``own_start + i``."""
    for row in range(len(test)):
        voters = _search(train, labels, test[row], own_start + row, k, distances, nearest)
        if voters < 0:
            return False
        for place in range(voters):
            votes[row, int(nearest[place, 1])] += 1
        winners[row], most = _decide(stream, votes[row], least, voters - k)
        shares[row] = most / voters
    return True


@entry
def _average(
    train: Array, y: Array, test: Array, k: int, distances: Array, nearest: Array, means: Array
) -> bool:
    for row in range(len(test)):
        count, total = _search(train, y, test[row], len(y), k, distances, nearest), 0.0
        if count < 0:
            return False
        for place in range(count):
            total += nearest[place, 1]
        means[row] = total / count
    return True


def _work_space(train: Array, k: int) -> tuple[tuple[Array, Array], int]:
    """The kernels' scratch arrays, and how many test rows to give one call."""
    work = np.empty(_BLOCK), np.zeros((_MAX_TIES if 2 * k < _MAX_TIES else 2 * k + _MAX_TIES, 2))
    return work, _CELLS_PER_CALL // (train.size + len(train) * min(k, 20)) + 1


def neighbour_means(train: Array, y: Array, test: Array, k: int) -> Array:
    """For each test row, the mean response of the neighbours that would vote."""
    columns, y, rows = (kernel_array(x, np.float64) for x in (train.T, y, test))
    means, (work, step) = np.empty(len(rows)), _work_space(train, k)
    for start in range(0, len(rows), step):
        some = slice(start, start + step)
        if not _average(columns, y, rows[some], k, *work, means[some]):
            raise RError("too many ties in knn")
    return means


def neighbour_votes(
    random: RandomStream, train: Array, labels: Array, classes: int, test: Array | None, k: int,
    least: int,
) -> tuple[Array, Array, Array]:  # fmt: skip
    """For each test row: the votes by class, the winner or -1, and the winner's share.

    Without ``test`` each training row is classified by the others. A winner needs ``least`` votes.
    """
    rows = kernel_array(train if test is None else test, np.float64)
    columns, labels = kernel_array(train.T, np.float64), kernel_array(labels, np.float64)
    votes = np.zeros((len(rows), classes), np.int64)
    winners, shares, stream = np.empty(len(rows), np.int64), np.empty(len(rows)), random.state
    work, step = _work_space(train, k)
    for start in range(0, len(rows), step):
        some, own = slice(start, start + step), start if test is None else len(train)
        results = votes[some], winners[some], shares[some]
        if not _vote(stream, columns, labels, rows[some], own, k, least, *work, *results):
            raise RError("too many ties in knn")
    random.state = stream
    return votes, winners, shares


@warm_up
def _example() -> None:
    neighbour_votes(RandomStream(1), np.eye(2), np.arange(2), 2, None, 1, 0)
    neighbour_means(np.eye(2), np.ones(2), np.eye(2), 1)
