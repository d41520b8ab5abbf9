import os

import pytest

from rformula.runtime.interpreter import Interpreter
from rformula.values import RError, UnsupportedError

WRITES = [
    'write.csv(iris, "kept")', 'writeLines("a", "kept")', 'saveRDS(1, "kept")', 'cat(1, file = "kept")',
    'x <- 1; save(x, file = "kept")', 'readr::write_csv(iris, "kept")', 'writeLines("a", file("kept", "w"))',
]  # fmt: skip


@pytest.mark.parametrize("code", WRITES)
def test_a_failed_write_leaves_the_old_file(run_r, tmp_path, monkeypatch, code):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "kept").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(RError, match="No space left"):
        run_r(code)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept", "old")]


def test_replacing_keeps_links_and_permissions(run_r, tmp_path):
    target = tmp_path / "target"
    target.write_text("old")
    target.chmod(0o600)
    (tmp_path / "link").symlink_to(target)
    run_r('writeLines("new", "link")')
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("new\n", 0o600)


def test_setwd_belongs_to_the_session(run_r, tmp_path):
    before = os.getcwd()
    run_r('dir.create("inner"); setwd("inner"); writeLines("a", "x")')
    assert (tmp_path / "inner" / "x").exists()
    assert os.getcwd() == before


@pytest.mark.parametrize(
    "code",
    [
        'read.csv("x")',
        'file.exists("x")',
        "tempfile()",
        "list.files()",
        'unlink("x")',
        "getwd()",
        'load("x")',
    ],
)
def test_a_session_without_files(code):
    with pytest.raises(UnsupportedError, match="no access to files"):
        Interpreter(files=False).run(code)
