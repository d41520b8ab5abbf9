"""Where jobs run: in this thread, in several, or on a Dask cluster."""

import os
import sys
import time
import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from rformula.resampling.fitting import SideSession

Result = TypeVar("Result")

PROGRESS_DELAY = 1
"""Seconds before the bar appears."""

_BRIEF_SECONDS = 0.003
_SERIAL_SECONDS = 0.05  # how far jobs may together run over being brief


@dataclass(frozen=True)
class Workers:
    session: Callable[[], SideSession]
    threads: int | None = None
    """By default, one for each core."""
    cluster: Any = None
    """A ``dask.distributed.Client``."""
    shows_progress: bool = False

    @property
    def uses_threads(self) -> bool:
        return self.cluster is None and (self.threads or os.cpu_count() or 1) > 1

    def results(
        self, jobs: Iterator[Callable[[], Result]], *, are_small: bool
    ) -> Generator[Result, None, None]:
        """The jobs' results in order. Jobs are taken only as workers become free.

        Brief jobs are all Python, which threads only slow down. So jobs on data that ``are_small``
        run in this thread until they prove to be long.
        """
        if self.cluster is None and (are_small or not self.uses_threads):
            credit = _SERIAL_SECONDS
            for job in jobs:
                began = time.perf_counter()
                result = job()
                credit = min(credit + _BRIEF_SECONDS, _SERIAL_SECONDS) - (
                    time.perf_counter() - began
                )
                yield result
                if credit < 0 and self.uses_threads:
                    break
            else:
                return
        import joblib

        backend = {"backend": "threading"}
        if self.cluster is not None:
            backend = {"backend": "dask", "client": self.cluster}
        with joblib.parallel_config(**backend):
            count = self.threads if self.cluster is None else None
            parallel = joblib.Parallel(count or -1, return_as="generator", pre_dispatch="4*n_jobs")
        # Data travels inside the job, as an argument would be scattered and die with its worker.
        results = parallel(joblib.delayed(job)() for job in jobs)
        try:
            for result in results:
                yield result
        finally:
            with warnings.catch_warnings(action="ignore"):  # that results are left unused
                results.close()

    @contextmanager
    def progress(self, fits: int) -> Iterator["ProgressBar"]:
        if not self.shows_progress:
            yield ProgressBar()
            return
        from tqdm import tqdm

        with tqdm(total=fits, unit="fit", leave=False, delay=PROGRESS_DELAY, smoothing=0.05) as bar:
            yield ProgressBar(bar)


@dataclass(frozen=True)
class ProgressBar:
    bar: Any = None

    def advance(self, fits: int, *, beside_output: bool = False) -> None:
        """``beside_output``: the script may be halfway through a line, which must not be erased."""
        if self.bar is not None and beside_output and sys.stdout.isatty():
            self.bar.n += fits
        elif self.bar is not None:
            self.bar.update(fits)

    def hide(self) -> None:
        """Clear the line until the next advance, as the script is about to print."""
        if self.bar is not None:
            self.bar.clear()
