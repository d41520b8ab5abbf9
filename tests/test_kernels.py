import os
import subprocess
import sys

import numpy as np
import pytest

from rformula.kernels import kernel_array

CALLEE = """
from rformula.kernels import kernel

@kernel(inner=True)
def step():
    return {}
"""
CALLER = """
from rformula.kernels import kernel
from sample.callee import step
from sample.constants import OFFSET

@kernel
def total():
    return step() + OFFSET
"""


@pytest.fixture
def run_sample(tmp_path):
    (tmp_path / "sample").mkdir()
    (tmp_path / "sample" / "caller.py").write_text(CALLER)

    def run(step, offset, cache=tmp_path / "cache"):
        (tmp_path / "sample" / "callee.py").write_text(CALLEE.format(step))
        (tmp_path / "sample" / "constants.py").write_text(f"OFFSET = {offset}")
        done = subprocess.run(
            [sys.executable, "-B", "-c", "from sample.caller import total; print(total())"],
            cwd=tmp_path,
            env=os.environ | {"RFORMULA_CACHE": str(cache)},
            capture_output=True,
            text=True,
            check=True,
        )
        return int(done.stdout), done.stderr.count("compiling")

    return run


def test_cache_is_used_until_something_imported_changes(run_sample):
    assert run_sample(1, 10) == (11, 1)
    assert run_sample(1, 10) == (11, 0)
    assert run_sample(2, 10) == (12, 1)
    assert run_sample(2, 20) == (22, 1)


def test_two_processes_that_compile_other_signatures_at_once_keep_both(tmp_path):
    (tmp_path / "sample.py").write_text(
        "from rformula.kernels import kernel\n@kernel\ndef double(x):\n    return x + x"
    )

    def start(arguments):
        code = f"from sample import double; print(*map(double, {arguments}))"
        env = os.environ | {"RFORMULA_CACHE": str(tmp_path / "cache")}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([sys.executable, "-B", "-c", code], cwd=tmp_path, env=env, **pipes)

    assert [run.communicate()[0] for run in [start([1]), start([1.25])]] == ["2\n", "2.5\n"]
    assert start([1, 1.25]).communicate() == ("2 2.5\n", "")


def test_kernels_run_without_a_usable_cache_folder(run_sample, tmp_path):
    (tmp_path / "file").touch()
    assert run_sample(1, 10, cache=tmp_path / "file" / "cache") == (11, 1)


def test_kernel_array_copies_only_what_would_be_another_type():
    plain = np.arange(4.0)
    assert kernel_array(plain, np.float64) is plain
    assert kernel_array(plain[::2], np.float64).flags.c_contiguous
    plain.flags.writeable = False
    assert kernel_array(plain, np.float64).flags.writeable
