"""What an earlier version stored must open whole. A change to a fit's classes needs a migration."""

import shutil
from pathlib import Path

HERE = Path(__file__).parent
USE = "for (name in names(fits)) { set.seed(2); print(fits[[name]]); print(predict(fits[[name]], mtcars[1:4, ])) }"


def test_fits_of_format_1_print_and_predict_as_new_ones_do(run_r, tmp_path):
    shutil.copy(HERE / "format_1.rds", tmp_path)
    run_r((HERE / "stored_fits.R").read_text(encoding="utf-8"))
    new = run_r(USE)
    assert run_r(f'fits <- readRDS("format_1.rds"); {USE}') == new
