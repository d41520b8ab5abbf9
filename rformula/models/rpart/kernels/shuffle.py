"""`RandomStream.sample` for a whole permutation, which in Python is a quarter of a fit's time."""

from rformula.models.draws import uniform
from rformula.models.rpart.kernels import entry
from rformula.values.base import Array


@entry
def shuffle(stream: Array, pool: Array, chosen: Array) -> None:
    """Draw all of the pool by rejection sampling, 16 bits to each uniform."""
    bits = 32
    for place in range(len(chosen)):
        left = pick = len(pool) - place
        while bits and left <= 1 << (bits - 1):
            bits -= 1
        while pick >= left:
            pick = 0
            for _ in range(bits // 16 + 1):
                pick = pick << 16 | int(uniform(stream) * 65536)
            pick &= (1 << bits) - 1
        chosen[place], pool[pick] = pool[pick], pool[left - 1]
