"""A write that fails part of the way leaves the old file as it was."""

import http.server
import os
import signal
import threading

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
    'sink("out"); print(d)',
    'dump("d", "out")',
    'readr::write_excel_csv(d, "out")',
    'readr::write_delim(d, "out")',
    'download.file(paste0(site, "/whole"), "out", quiet = TRUE)',
    'htmlwidgets::saveWidget(plotly::plot_ly(d, y = ~x), "out")',
    'ggplot2::ggsave("out", g(d$x), device = "png", width = 2, height = 2, dpi = 50)',
    f'jpeg("out"); {DRAW}',
    f'png("out"); {DRAW}',
    f'pdf("out"); {DRAW}',
    f'svg("out"); {DRAW}',
]


class Handler(http.server.BaseHTTPRequestHandler):
    """Promises 5000 bytes, and for any path but /whole sends half of them."""

    def do_GET(self):
        self.send_response(404 if self.path == "/absent" else 200)
        self.send_header("Content-Length", "5000")
        self.end_headers()
        self.wfile.write(b"x" * (5000 if self.path == "/whole" else 2500))

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site():
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def old_file(interpreter, tmp_path, site, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    interpreter.run(f'd <- data.frame(x = sqrt(1:500)); site <- "{site}"')
    interpreter.run(
        "g <- function(y) ggplot2::ggplot(d, ggplot2::aes(x, y)) + ggplot2::geom_line()"
    )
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
    "code",
    [
        *WRITERS,
        'cat(d$x, file = "out", append = TRUE)',
        'write(d$x, "out", append = TRUE)',
        'file.append("out", "source") || stop("not copied")',
    ],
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
        'sink("out"); print(stop("late"))',
        'download.file(paste0(site, "/half"), "out")',
        'download.file(paste0(site, "/absent"), "out")',
        'htmlwidgets::saveWidget(plotly::plot_ly(d, y = ~absent), "out")',
        'ggplot2::ggsave("out", g(1:3), device = "png")',
        'ggplot2::ggsave("out", g(1:3), device = "pdf")',
        'png("out"); plot(stop("late"))',
        'pdf("out"); plot(stop("late"))',
    ],
)
def test_error_on_the_way(interpreter, old_file, code):
    with pytest.raises(RError):
        interpreter.run(code)
