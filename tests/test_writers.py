"""A write that fails part of the way leaves the old file as it was."""

import os
import signal

import pytest

from rformula.values import RError

resource = pytest.importorskip("resource")

OLD = b"the only copy\n"
DRAW = "plot(d$x); dev.off()"
WRITERS = [
    'write.csv(d, "out")',
    'write.table(d, "out")',
    'write.csv(d, gzfile("out"))',
    'writeLines(format(d$x), "out")',
    'write(d$x, "out")',
    'cat(d$x, file = "out")',
    'dput(d, "out")',
    'capture.output(print(d), file = "out")',
    'saveRDS(d, "out")',
    'save(d, file = "out")',
    'save.image("out")',
    'readr::write_csv(d, "out")',
    'readr::write_lines(format(d$x), "out")',
    'readr::write_rds(d, "out")',
    'file.copy("source", "out", overwrite = TRUE) || stop("not copied")',
    'con <- file("out", "w"); writeLines(format(d$x), con); close(con)',
    f'png("out"); {DRAW}',
    f'pdf("out"); {DRAW}',
    f'svg("out"); {DRAW}',
]


@pytest.fixture
def old_file(interpreter, tmp_path):
    interpreter.run("d <- data.frame(x = sqrt(1:500))")
    (tmp_path / "source").write_bytes(b"x" * 5000)
    (tmp_path / "out").write_bytes(OLD)
    yield tmp_path / "out"
    assert (tmp_path / "out").read_bytes() == OLD
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out", "source"]


@pytest.mark.parametrize("code", WRITERS)
def test_ctrl_c(interpreter, old_file, monkeypatch, code):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        interpreter.run(code)


@pytest.mark.parametrize(
    "code", [*WRITERS, 'cat(d$x, file = "out", append = TRUE)', 'write(d$x, "out", append = TRUE)']
)
def test_full_disk(interpreter, old_file, code):
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(RError, match=r"too large|not copied"):
            interpreter.run(code)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


@pytest.mark.parametrize(
    "code",
    [
        'write.csv(stop("late"), "out")',
        'd$l <- rep(list(mean), 500); write.csv(d, "out")',
        'd$x[500] <- "\\u4e2d"; write.csv(d, "out", fileEncoding = "latin1")',
        'cat(1, stop("late"), file = "out")',
        'cat(1, mean, file = "out")',
        'capture.output(print(1), stop("late"), file = "out")',
        'save(d, absent, file = "out")',
        'png("out"); plot(stop("late"))',
        'pdf("out"); plot(stop("late"))',
    ],
)
def test_error_on_the_way(interpreter, old_file, code):
    with pytest.raises(RError):
        interpreter.run(code)
