"""What real scripts call, by the counts in ../shared/usage, must stay within what we have."""

import csv
from pathlib import Path

import pytest

from rformula.interfaces.command_line import main
from rformula.runtime import registry
from rformula.runtime.datasets import DATA_SUFFIX, dataset_objects

USAGE = Path(__file__).parent.parent.parent / "shared" / "usage"
LEAST_SHARE = 5  # per cent of repositories
DATA_PACKAGES = ("datasets", "MASS", "mlbench", "rpart", "caret", "ISLR")
LACKING = {
    "italic": "plotmath notation, which is never called",
    "opts_chunk$set": "an element of the variable opts_chunk",
}


def rows_of(name):
    if not (USAGE / name).exists():
        pytest.skip(f"../shared/usage has no {name}")
    with open(USAGE / name, encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))


def required_rows():
    return [
        row
        for row in rows_of("functions.tsv")
        if float(row["repos_pct"]) >= LEAST_SHARE and row["package"] in registry.packages()
    ]


def fate(function, argument):
    binding = function.binding
    matches = [formal for formal in binding.formals if formal == argument] or [
        formal for formal in binding.formals if formal.startswith(argument)
    ]
    if matches:
        return "refused" if set(matches) <= set(binding.refused) else "honoured"
    return "dots" if "..." in binding.formals else "refused"


def is_taken(function, argument):
    if fate(function, argument) != "refused":
        return True
    names = [name for name in registry.functions() if name.startswith(f"{function.name}.")]
    methods = map(registry.find_builtin, names if function.dispatch else ())
    return any(fate(method, argument) == "honoured" for method in methods)


def test_every_common_function_exists():
    missing = {row["function"] for row in required_rows()} - set(registry.functions())
    assert missing == set(LACKING)


def test_no_common_argument_is_refused():
    refused = [
        f"{row['function']}({argument})"
        for row in required_rows()
        if (function := registry.find_builtin(f"{row['package']}::{row['function']}"))
        for argument in (entry.rpartition(":")[0] for entry in row["common_args"].split())
        if not is_taken(function, argument)
    ]
    assert refused == []


def test_every_listed_data_set_is_shipped():
    missing = [
        row["dataset"]
        for row in rows_of("datasets.tsv")
        if row["package"] in DATA_PACKAGES
        and not set(dataset_objects(row["package"], row["dataset"]))
        <= set(registry.packages()[row["package"]])
    ]
    assert missing == []


def test_the_data_sets_stay_small():
    files = Path(registry.__file__).parent.parent.rglob(f"*{DATA_SUFFIX}")
    assert sum(file.stat().st_size for file in files) < 4_000_000


def test_tidyverse_attaches_its_core(run_r):
    attached = run_r("library(tidyverse); cat(.packages())").split()
    core = {"dplyr", "forcats", "ggplot2", "purrr", "readr", "stringr", "tibble", "tidyr"}
    assert core <= set(attached)


def test_a_lattice_theme_is_not_ignored_silently(capsys):
    main(["-e", "trellis.par.set(caretTheme())"])
    assert "does not follow these parts of a lattice theme" in capsys.readouterr().err
