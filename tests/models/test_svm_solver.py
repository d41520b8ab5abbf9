"""The solver can be left by Ctrl-C, and ends where LIBSVM does."""

import os
import signal
import threading

import pytest
from sklearn.svm import SVC

SMALL_AND_HARD = "svm(factor(am) ~ disp + hp, mtcars, kernel = 'linear', scale = FALSE, cost = 9)"


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
@pytest.mark.parametrize("code", ["svm(Species ~ ., rbind(iris, iris))", SMALL_AND_HARD])
def test_an_interrupt_does_not_wait_for_the_solver(run_r, monkeypatch, code):
    fit = SVC.fit
    main, release, finished = threading.get_ident(), threading.Event(), threading.Event()

    def slow_fit(self, x, y):
        if self.max_iter <= 10_000:
            return fit(self, x, y)
        # Like compiled code, it does not hear the signal itself.
        assert threading.get_ident() != main
        threading.Timer(0.05, signal.pthread_kill, [main, signal.SIGINT]).start()
        release.wait(30)
        return finished.set()

    monkeypatch.setattr(SVC, "fit", slow_fit)
    try:
        with pytest.raises(KeyboardInterrupt):
            run_r(code)
        assert not finished.is_set()
    finally:
        release.set()


def test_the_solver_has_the_step_limit_of_libsvm(run_r, monkeypatch):
    limits, fit = [], SVC.fit
    monkeypatch.setattr(
        SVC, "fit", lambda self, x, y: limits.append(self.max_iter) or fit(self, x, y)
    )
    run_r("svm(Species ~ ., rbind(iris, iris))")
    assert limits == [10_000_000]
