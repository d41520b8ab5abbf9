"""A random stream that R code sees, saves and restores as ``.Random.seed``.

Copying 625 words after every draw would be slow, so the variable is a promise of the state.
Once R code has read, assigned or removed it, the next draw goes by the variable.
"""

import numpy as np

from rformula.values.environments import Environment, Promise, value_of
from rformula.values.errors import UnsupportedError
from rformula.values.language import Symbol
from rformula.values.random.stream import WORDS, RandomStream, SampleKind
from rformula.values.vectors import Integer

SEED_NAME = ".Random.seed"
_KIND_CODES: dict[SampleKind, int] = {"Rounding": 403, "Rejection": 10403}


class SessionStream(RandomStream):
    def __init__(self, global_env: Environment) -> None:
        self._env = global_env
        self._promise: Promise | None = None
        self._sample_kind: SampleKind = "Rejection"
        self._generator = None

    @property
    def sample_kind(self) -> SampleKind:
        if SEED_NAME in self._env.bindings:
            self._follow_variable()
        return self._sample_kind

    @sample_kind.setter
    def sample_kind(self, kind: SampleKind) -> None:
        self._follow_variable()
        self._sample_kind = kind

    @property
    def _bits(self) -> "np.random.MT19937":
        self._follow_variable()
        return super()._bits

    def _follow_variable(self) -> None:
        bound = self._env.bindings.get(SEED_NAME)
        if isinstance(bound, Promise) and bound is self._promise and bound.value is None:
            return
        seed = None if bound is None else value_of(bound)
        self._promise = Promise(Symbol(SEED_NAME), self._env, self._snapshot)
        self._env.bindings[SEED_NAME] = self._promise
        if seed is None:
            self._generator = None
            return
        kinds = {code: kind for kind, code in _KIND_CODES.items()}
        is_state = isinstance(seed, Integer) and len(seed) == WORDS + 2
        words = seed.data if isinstance(seed, Integer) and is_state else np.zeros(2, np.int32)
        if words[0] not in kinds or not 0 <= words[1] <= WORDS:
            raise UnsupportedError(f"'{SEED_NAME}' is not a state of R's default generator")
        self._sample_kind = kinds[words[0]]
        self.state = words[1:].view(np.uint32)

    def _snapshot(self, _: Environment) -> Integer:
        state = super()._bits.state["state"]
        head = np.array([_KIND_CODES[self._sample_kind], state["pos"]], np.int32)
        return Integer(np.concatenate([head, state["key"].view(np.int32)]))
