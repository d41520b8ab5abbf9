"""The border between Python and running R code."""

import sys
from types import TracebackType
from typing import TYPE_CHECKING

import numpy as np

from rformula.runtime.calls import as_r_error
from rformula.runtime.frames import Break, Next, Return
from rformula.values import RError
from rformula.values.context import running

if TYPE_CHECKING:
    from rformula.runtime.interpreter import Interpreter

_PYTHON_DEPTH = 100_000  # room for R's deepest recursion; the evaluator counts R's calls itself


class Activation:
    """Inside, R code may run. What comes out is an RError, without the evaluator's traceback."""

    def __init__(self, interpreter: "Interpreter") -> None:
        self.interpreter = interpreter
        self.floating_point = np.errstate(all="ignore")

    def __enter__(self) -> None:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _PYTHON_DEPTH))
        self.is_outermost = running.get() is not self.interpreter
        self.token = running.set(self.interpreter)
        self.floating_point.__enter__()

    def __exit__(
        self,
        kind: type[BaseException] | None,
        problem: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        try:
            if isinstance(problem, Return | Break | Next):
                is_return = isinstance(problem, Return)
                place = "function to return from" if is_return else "loop for break/next"
                problem = RError(f"no {place}, jumping to top level")
            if isinstance(problem, Exception):
                error = self.interpreter.conditions.fail(as_r_error(problem))
                raise error.with_traceback(None) from error.__cause__
        finally:
            self.floating_point.__exit__(kind, problem, traceback)
            running.reset(self.token)
            if self.is_outermost:
                self.interpreter.flush_warnings()
