"""What the conformance cases cannot show: errors, warnings and refusals."""

import pytest

from rformula.values import RError, UnsupportedError


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("filter(1:3, TRUE)", "no applicable method for 'filter'"),
        ("filter(cars, speed = 4)", "named input"),
        ("filter(cars, speed)", "must be a logical vector"),
        ("select(cars, absent)", "Column `absent` doesn't exist"),
        ("rename(cars, speed = dist)", "Names must be unique"),
        ("mutate(cars, z = 1:2)", "must be size 50 or 1, not 2"),
        ("summarise(cars, range(speed))", "must be size 1, not 2"),
        (
            "bind_rows(cars, data.frame(speed = 'a'))",
            "Can't combine .* <double> and .* <character>",
        ),
        ("left_join(cars, cars, 'speed', relationship = 'one-to-one')", "at most 1 row"),
        ("tidyr::replace_na(c(1L, NA), 0.5)", "loss of precision"),
        ("slice_head(cars, 2)", "`n` must be explicitly named"),
        ("left_join(cars, cars, 'speed', all.x = TRUE)", "must be empty"),
        ("lag(cars$absent)", "must be a vector"),
        ("cars[cbind(1, 1)] <- y ~ x", "cannot assign an object of type 'language'"),
        ("plyr::ldply(list(1, 1:2))", "Results do not have equal lengths"),
        ("tidyr::unite(cars, u, sepp = '.')", "Can't rename variables"),
        ("group_by(cars, speed, add = TRUE)", "defunct"),
        ("print(as_tibble(cars), width = NA)", "must be positive"),
        ("n()", "inside data-masking verbs"),
    ],
)
def test_misuse_is_an_r_error(run_r, code, message):
    with pytest.raises(RError, match=message):
        run_r(f"library(dplyr); {code}")


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("mutate_at(cars, 1, abs, .cols = 1)", ".cols"),
        ("case_when(TRUE ~ 1, .ptype = 1)", ".ptype"),
        ("tidyr::unnest(cars, speed, ptype = 1)", "ptype"),
        ("plyr::llply(1, c, .progress = 'text')", ".progress"),
        ("mutate(cars, across(1, abs, .unpack = '{inner}'))", ".unpack"),
        ("arrange(cars, speed, .locale = 'de')", ".locale"),
        ("left_join(cars, cars[1, ], 'speed', suffix = c('', ''))", "suffix"),
        ("group_split(group_by(cars, speed), dist)", "no further keys"),
        ("select(cars, matches(stringr::fixed('.')))", "stringr pattern"),
        ("bind_rows(a = diag(2), b = cars)", "no matrix"),
        ("tidyr::extract(tibble(a = 'xy'), a, c('p', 'p'), '(.)(.)')", "each name once"),
        ("tidyr::unnest(tibble(a = list(1)), b = a)", "'b'"),
        ("tidyr::unnest_longer(tibble(a = list(1:2), b = list(1)), a:b)", "as many elements"),
        ("forcats::fct_reorder2(c('a', 'b'), c(1, NA), 1:2)", "missing values"),
        ("purrr::map_at(cars, vars(speed), sum)", "vars"),
        ("purrr::map(1, c, .id = 'a')", ".id"),
        ("plyr::rbind.fill(cars, data.frame(speed = factor(1)))", "under numbers"),
        ("reshape2::dcast(cars, list('speed', 'dist'))", "by a formula"),
        ("rbind(cars, list(1, 2, 3))", "further elements"),
        ("cars[j = 1]", "by position"),
        ("with(1, 2)", "number of a call"),
        ("within(list(), a <- 1, keepAttrs = FALSE)", "keepAttrs"),
        ("reshape(cars, direction = 'long', varying = 1:2, timevar = NULL)", "timevar"),
        ("tidyr::gather(tibble(m = diag(2)))", "not a matrix"),
        ("expand.grid(a = NULL, b = 1)", "no NULL"),
        ("as.data.frame(table(character(), character()))", "empty dimension"),
        ("cars[[4]] <- 1", "next free"),
        ("cars$m <- scale(cars); cars[51, 1] <- 1", "matrix column"),
        ("merge(cars, cars, 'speed', suffixes = NULL)", "suffixes"),
        ("reshape(cars, 1:2, factor('v'), direction = 'long')", "v.names"),
        ("distinct(cbind(cars, cars))", "repeated names"),
        ("inner_join(tibble(k = NA), tibble(k = 'a'), 'k')", "all NA"),
        ("funs(min, max)[1]", "only whole"),
        ("tidyr::expand_grid(1:2, 1:2)", "alike"),
        ("tidyr::separate_rows(tibble(a = c(1, NA)), a)", "not text"),
        ("plyr::ddply(data.frame(g = c('a', NA)), 'g', nrow, .drop = FALSE)", "only in a factor"),
    ],
)
def test_what_is_lacking_is_refused_by_name(run_r, code, named):
    with pytest.raises(UnsupportedError, match=named):
        run_r(f"library(dplyr); {code}")


def test_a_many_to_many_join_warns(run_r, interpreter):
    run_r("x <- dplyr::inner_join(cars, cars, by = 'speed')")
    assert "many-to-many" in interpreter.console.warnings[0]


def test_attaching_dplyr_masks_lag(run_r):
    assert run_r("library(dplyr); lag(1:3)") == "[1] NA  1  2\n"


def test_a_name_shared_with_plyr_is_dplyrs_until_plyr_is_attached(run_r):
    assert run_r("names(count(cars, speed))") == '[1] "speed" "n"    \n'
    assert run_r("library(plyr); names(count(cars, 'speed'))") == '[1] "speed" "freq" \n'


def test_an_empty_choice_of_row_names_is_no_internal_error(run_r):
    with pytest.raises(RError, match=r"rownames\.force"):
        run_r("as.matrix(cars, numeric(0))")
