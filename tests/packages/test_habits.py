import functools
import http.server
import threading

import pytest

from rformula.values import RError, UnsupportedError


def test_installing_says_what_is_built_in_and_goes_on(run_r, interpreter):
    assert run_r("install.packages(c('rpart', 'gbm'), repos = 'x'); 1") == "[1] 1\n"
    built_in, lacking = interpreter.console.errors
    assert "‘rpart’ is built into" in built_in
    assert "‘gbm’ is not supported" in lacking


@pytest.mark.parametrize("attach", ["library(gbm)", "pacman::p_load(rpart, gbm)"])
def test_a_lacking_package_fails_at_its_first_call(run_r, interpreter, attach):
    run_r(attach)
    assert "‘gbm’" in interpreter.console.warnings[0]
    with pytest.raises(UnsupportedError, match="may be from gbm"):
        run_r("try(gbm.fit(1))")


@pytest.mark.parametrize(
    ("code", "shown"),
    [("View(iris)", "setosa"), ("?sd", "na.rm"), ("help(package = rpart)", "printcp")],
)
def test_looking_things_up_stays_out_of_the_results(run_r, interpreter, code, shown):
    assert run_r(code) == ""
    assert shown in "".join(interpreter.console.errors)


def test_describing_the_session(run_r):
    shown = run_r("library(rpart); sessionInfo()")
    assert "Running under: rformula" in shown
    assert shown.endswith("other attached packages:\n[1] rpart\n")
    assert "language       R" in run_r("R.version")
    assert run_r("names(Sys.info())[1]; dim(gc())") == '[1] "sysname"\n[1] 2 6\n'


def test_registering_workers(run_r):
    code = """library(doParallel); cl <- makeCluster(3); registerDoParallel(cl); getDoParWorkers()
    stopCluster(cl); doMC::registerDoMC(cores = 2); getDoParWorkers()
    registerDoSEQ(); getDoParWorkers(); foreach(i = 1:2, .combine = c) %dopar% (i * 2)"""
    assert run_r(code) == "[1] 3\n[1] 2\n[1] 1\n[1] 2 4\n"


@pytest.fixture
def served(tmp_path, interpreter, monkeypatch):
    """Sets R's `site` to a local server of the working folder, and lists the paths asked for."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "a b.csv").write_text("x,y\n1,2\n")
    requests = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_request(self, *_):
            requests.append(self.path)

    handler = functools.partial(Handler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        interpreter.run(f"site <- 'http://127.0.0.1:{server.server_port}/'")
        interpreter.run("csv <- paste0(site, 'a b.csv')")
        yield requests
        server.shutdown()


@pytest.mark.parametrize(
    "code",
    [
        "read.csv(csv)",
        "read.table(url(csv), TRUE, ',')",
        "as.data.frame(readr::read_csv(csv, show_col_types = FALSE))",
        "download.file(csv, 'b.csv'); read.csv('b.csv')",
        "saveRDS(read.csv('a b.csv'), 'a.rds'); readRDS(url(paste0(site, 'a.rds')))",
    ],
)
def test_readers_take_a_url(run_r, served, code):
    assert run_r(code) == "  x y\n1 1 2\n"
    assert len(served) == 1


def test_urls_that_cannot_be_used(run_r, interpreter, served):
    with pytest.raises(RError, match="only open URLs for reading"):
        run_r("write.csv(iris, csv)")
    with pytest.raises(RError, match="404"):
        run_r("read.csv(paste0(site, 'gone.csv'))")
    interpreter.files = False
    for code in ("read.csv(csv)", "url(csv)", "download.file(csv, 'b.csv')", "Sys.info()"):
        with pytest.raises(UnsupportedError, match="no access"):
            run_r(code)
    assert served == ["/gone.csv"]


def test_prompts_and_locales(run_r, interpreter):
    assert run_r("readline('x? '); Sys.setlocale('LC_TIME', 'C')") == 'x? \n[1] ""\n[1] "C"\n'
    assert run_r("Sys.setlocale('LC_ALL', 'de_DE')") == '[1] ""\n'
    assert "cannot be honored" in interpreter.console.warnings[0]
