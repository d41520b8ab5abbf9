import gzip
import json
import shutil
import struct
from pathlib import Path

import pytest

from rformula.files.rds import OUR_VERSION
from rformula.files.rds.outlines import rebuild
from rformula.values import Character, List, RError, UnsupportedError

HERE = Path(__file__).parent
FITS = [
    "lm(mpg ~ poly(wt, 2) + factor(cyl), mtcars)",
    "step(lm(mpg ~ wt + qsec + drat, mtcars), trace = 0)",
    "glm(am ~ wt, binomial, mtcars)",
    "rpart::rpart(mpg ~ ., mtcars)",
    "randomForest::randomForest(mpg ~ ., mtcars, ntree = 5)",
    "e1071::svm(mpg ~ ., mtcars)",
    "e1071::naiveBayes(factor(am) ~ wt + hp, mtcars)",
    "MASS::lda(am ~ wt + hp, mtcars)",
]


@pytest.fixture
def with_objects(run_r, tmp_path):
    shutil.copy(HERE / "written_by_r.RData", tmp_path)
    run_r((HERE / "objects.R").read_text(encoding="utf-8"))
    return run_r


def test_what_r_wrote(with_objects):
    code = 'load("written_by_r.RData"); cat(identical(saved, objects), adder(1), names(fit$coefficients))'
    assert with_objects(code) == "TRUE 36 (Intercept) speed"


def test_fits_from_r_work_or_are_refused_by_name(with_objects):
    assert with_objects('load("written_by_r.RData"); cat(predict(fit, cars[9, ]))') == "20.51429"
    with pytest.raises(UnsupportedError, match="'rpart'"):
        with_objects("predict(tree, cars)")


@pytest.mark.parametrize("compress", ["TRUE", "FALSE", '"xz"', '"bzip2"'])
def test_round_trip(with_objects, compress):
    code = f'saveRDS(objects, "x", compress = {compress}); cat(identical(readRDS("x"), objects))'
    assert with_objects(code) == "TRUE"


def test_environments_and_promises_keep_their_nature(with_objects):
    code = """
        e <- new.env(); e$self <- e
        saveRDS(list(e, e, make_adder({cat("late "); 1})), "x")
        back <- readRDS("x")
        cat(identical(back[[1]], back[[2]]$self), identical(back[[1]], e), "")
        cat(back[[3]](1))
    """
    assert with_objects(code) == "TRUE FALSE late 5"


@pytest.mark.parametrize("call", FITS)
def test_fits_come_back_working(run_r, call):
    run_r(f'fit <- {call}; fit$note <- "mine"; saveRDS(fit, "x"); back <- readRDS("x")')
    assert run_r("back; back$note") == run_r("fit; fit$note")
    assert run_r("cat(identical(predict(back, mtcars), predict(fit, mtcars)))") == "TRUE"


def test_a_fit_that_r_saved_again_is_refused(run_r, tmp_path):
    run_r('saveRDS(rpart::rpart(dist ~ speed, cars), "x", compress = FALSE)')
    data = (tmp_path / "x").read_bytes()
    (tmp_path / "x").write_bytes(data.replace(OUR_VERSION.to_bytes(4), b"\0\4\5\3", 1))
    with pytest.raises(UnsupportedError, match="'rpart'"):
        run_r('predict(readRDS("x"))')


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("pathlib", "Path"),
        ("rformula.files.storage", "write_bytes"),
        ("rformula.values.errors", "Any"),
    ],
)
def test_only_our_data_classes_are_rebuilt(module, name):
    with pytest.raises(ValueError, match="not one of"):
        rebuild(List.of([Character.of([json.dumps(["object", module, name, {}])])]))


def test_damaged_files_give_r_errors(with_objects, tmp_path):
    with_objects('saveRDS(objects, "x")')
    data = gzip.decompress((tmp_path / "x").read_bytes())
    for end in range(0, len(data) - 1, len(data) // 40):
        (tmp_path / "x").write_bytes(data[:end])
        with pytest.raises(RError, match=r"error reading|unknown input format"):
            with_objects('readRDS("x")')


def test_unmarked_strings_are_in_the_encoding_that_the_file_names(run_r, tmp_path):
    header = b"X\n" + struct.pack(">4i", 3, 0x040100, 0x030500, 6) + b"CP1252"
    (tmp_path / "w.rds").write_bytes(header + struct.pack(">4i", 16, 1, 9, 2) + b"\x80\xe9")
    assert run_r('cat(readRDS("w.rds"))') == "€é"
