"""Which rows a model learns from, which it is tested on, and where its random stream starts."""

from dataclasses import dataclass

import numpy as np

from rformula.values import Array
from rformula.values.random.stream import RandomStream

Start = int | Array | None
"""A seed, a `RandomStream.state`, or None to go on from where the workflow's last split ended."""


@dataclass(frozen=True, eq=False)
class Split:
    """Rows are zero-based positions, in the order in which the learner sees them."""

    rows: Array
    test: Array
    start: Start
    label: str
    """As an error names it: "repetition 2, fold 3"."""
    holds_out: bool = False
    """Whether the test rows are still to be taken out of ``rows``, which splits can then share."""

    @property
    def train(self) -> Array:
        if not self.holds_out:
            return self.rows
        is_tested = np.zeros(len(self.rows), bool)
        is_tested[self.test] = True
        kept: Array = self.rows[~is_tested[self.rows]]
        return kept


def restart(random: RandomStream, start: Start) -> None:
    if isinstance(start, np.ndarray):
        random.state = start
    elif start is not None:
        random.seed(start)
