"""The path that summarises all groups at once must equal the one that goes group by group."""

import pytest

from rformula.tidy import computing

DATA = """
library(dplyr)
set.seed(3)
n <- 3000
d <- data.frame(g = sample(c(letters, NA), n, TRUE), x = rnorm(n) * 1e3, i = sample(99L, n, TRUE))
d$gappy <- replace(d$x, sample(n, 20), NA)
d$flag <- d$gappy > 0
d <- group_by(d, g)
k <- 2
"""
SUMMARIES = [
    *(
        f"{function}({column}{option})"
        for function in ("sum", "mean", "sd", "var", "min", "max", "median")
        for column, option in (("x", ""), ("i", ""), ("gappy", ""), ("gappy", ", na.rm = TRUE"))
    ),
    "sum(flag)",
    "max(flag)",
    "mean(flag, na.rm = TRUE)",
    "sd(x) / sqrt(n())",
    "round(k * mean(x > 0 & i < 50), 2)",
    "sum((x - mean(x))^2)",
]


@pytest.mark.parametrize("verb", ["summarise", "mutate"])
def test_both_paths_give_the_same_bits(run_r, monkeypatch, verb):
    run_r(DATA)
    call = f"{verb}(d, {', '.join(SUMMARIES)})"
    with monkeypatch.context() as patch:
        patch.delattr(computing.Mask, "evaluate_groups")
        run_r(f"at_once <- {call}")
    monkeypatch.setattr(computing, "whole_column", lambda *args, **named: None)
    assert run_r(f"identical(as.data.frame(at_once), as.data.frame({call}))") == "[1] TRUE\n"


def test_aggregate_gives_the_same_bits_as_a_wrapped_function(run_r):
    run_r(DATA + "d <- as.data.frame(d)")
    same = run_r("""
        sapply(list(sum, mean, sd, var, min, max, median, length), function(f) identical(
          aggregate(d[2:4], d[1], f), aggregate(d[2:4], d[1], function(v) f(v))
        ))""")
    assert same == "[1]" + " TRUE" * 8 + "\n"


def test_a_function_of_the_users_is_not_replaced(run_r):
    run_r(DATA + "mean <- function(x) 42")
    assert run_r("unique(summarise(d, m = mean(x))$m)") == "[1] 42\n"
