import gc
import tracemalloc


def test_finished_calls_that_refer_to_themselves_do_not_pile_up(run_r):
    run_r("f <- function() { x <- numeric(4e6) + 1; g <- function() x[1]; g() }; f()")
    gc.disable()
    tracemalloc.start()
    try:
        run_r("for (i in 1:40) f()")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
        gc.enable()
    assert peak < 40 * 32e6 / 3
