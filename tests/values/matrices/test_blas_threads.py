import os
import subprocess
import sys

from threadpoolctl import threadpool_info

from rformula.values.matrices.blas_threads import one_blas_thread

PROBE = """
import rformula.interfaces.command_line
from rformula.values.matrices.blas_threads import blas_threads_for
from threadpoolctl import threadpool_info

def show():
    print(max(pool["num_threads"] for pool in threadpool_info()))

for work in (1e3, 1e12):
    with blas_threads_for(work):
        show()
show()
"""


def thread_counts():
    return [pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"]


def test_the_setting_comes_back_in_whatever_order_callers_leave():
    before, first, second = thread_counts(), one_blas_thread(), one_blas_thread()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    assert set(thread_counts()) == {1}
    second.__exit__(None, None, None)
    assert thread_counts() == before


def test_the_command_takes_threads_only_for_large_calls():
    env = {name: value for name, value in os.environ.items() if not name.endswith("_THREADS")}
    shown = subprocess.run([sys.executable, "-c", PROBE], env=env, capture_output=True, text=True)
    small, large, after = map(int, shown.stdout.split())
    assert small == after == 1
    assert large > 1 or os.cpu_count() == 1
