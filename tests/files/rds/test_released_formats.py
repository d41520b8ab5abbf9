"""What an earlier version stored must open whole. A change to a fit's classes needs a migration."""

import json
import shutil
from pathlib import Path

import pytest

from rformula.files.rds.outlines import rebuild
from rformula.values import Character, List

HERE = Path(__file__).parent
USE = "for (name in names(fits)) { set.seed(2); print(fits[[name]]); print(predict(fits[[name]], mtcars[1:4, ])) }"


def test_fits_of_format_1_print_and_predict_as_new_ones_do(run_r, tmp_path):
    shutil.copy(HERE / "format_1.rds", tmp_path)
    run_r((HERE / "stored_fits.R").read_text(encoding="utf-8"))
    new = run_r(USE)
    assert run_r(f'fits <- readRDS("format_1.rds"); {USE}') == new


def test_a_grouped_tibble_of_format_1_keeps_its_groups(run_r, tmp_path):
    shutil.copy(HERE / "format_1_grouped.rds", tmp_path)
    shown = run_r('d <- readRDS("format_1_grouped.rds"); cat(group_vars(d), n_groups(d), nrow(d))')
    assert shown == "g 4 6"


@pytest.mark.parametrize(
    "line", (HERE / "format_1_classes.txt").read_text(encoding="utf-8").splitlines()
)
def test_each_class_that_format_1_names_is_found_with_its_fields(line):
    module, name, *fields = line.split()
    outline = json.dumps(["object", f"rformula.{module}", name, dict.fromkeys(fields, 1)])
    rebuilt = rebuild(List.of([Character.of([outline])]))
    assert [getattr(rebuilt, field) for field in fields] == [1] * len(fields)
