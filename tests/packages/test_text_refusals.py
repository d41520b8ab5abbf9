"""Forms that R's text, time and file functions take, and that are refused here by name."""

import zipfile

import pytest

from rformula.values import UnsupportedError

REFUSED = {
    "scan()": "stdin",
    "scan(text = '1 2', what = list(0, 0), n = 2)": "'n' with a list",
    "scan(text = 'ff', what = raw())": "what",
    "read.csv(text = 'a\n1', colClasses = 'raw')": "colClasses",
    "read.fwf(textConnection('123'), list(1, 2))": "widths",
    "saveRDS(1, 'a.rds', compress = 'zstd')": "zstd",
    "saveRDS(1, 'a.rds'); con <- gzfile('a.rds', 'rb'); readRDS(con); readRDS(con)": "one saved",
    "file_test('-L', 'a')": "op",
    "iconv(list(NULL))": "list",
    "x <- 'a'; Encoding(x) <- 'bytes'": "bytes",
    "sub('a{,2}', '', 'aaa')": r"\{,2\}",
    "sub('..(ab|a)*[ab]?', '', 'aaba')": "overlapping",
    "diff(.Date(matrix(1:4, 2)))": "matrix",
    "update(Sys.Date(), day = 1)": "update",
    "lubridate::floor_date(Sys.Date(), lubridate::days(1))": "unit",
    "lubridate::with_tz(data.frame(a = Sys.time()))": "data frame",
    "lubridate::as.duration('1 day')": "span of time",
    "readr::parse_date('2020-01-01', '%AD')": "%A",
    "readr::read_delim(I('a||b'), '||')": "delim",
    "readr::write_csv(cars, 'a.zip')": "zip",
    "stringr::str_sort('a', locale = 'sv')": "locale",
    "knitr::kable(cars, 'org')": "format",
    "read.csv(text = 'a\n1', colClasses = c(NA, NA))": "colClasses",
    "read.fwf(NULL, 1)": "file",
    "write(1:4, '', sep = NULL)": "sep",
    "write.table(cars, quote = c(1, NA))": "quote",
    "cat(1, file = 2)": "file",
    "str(cars, nest.lev = -1)": "nest.lev",
    "prettyNum(123, big.mark = ',', input.d.mark = '2')": "input.d.mark",
    "regmatches('a', 1)": "match.length",
    "unserialize(raw())": "serialize",
    "file.copy('a', character())": "'to'",
    "strcapture(c('(a)', '(b)'), 'a', data.frame(a = ''))": "pattern",
    "seq(Sys.Date() + 0:1, length.out = 2)": "from",
    "seq(1, Sys.Date(), 'days')": "from",
    "f <- factor(.POSIXct(1)); f[1] <- .POSIXct(1)": "date-time",
    "txtProgressBar()$up(1)": "fields",
    "regmatches(factor('a'), regexpr('a', 'a'), invert = TRUE)": "factor",
    "format(NULL, '%Y')": "NULL",
    "scan(character())": "file",
    "readr::col_date(NULL)": "format",
    "readr::col_factor(c('a', 'a'))": "levels",
    "readr::read_csv(c('a.csv', NA))": "NA",
    "readr::read_table(NULL)": "file",
    "readr::read_delim(I('a|b\n1'))": "delim",
    "stringr::str_pad('a', NULL)": "NULL",
    "stringr::str_flatten(factor(1:3), ', ', ' and ')": "factor",
    "stringr::str_glue('on ', Sys.Date())": "template",
    "lubridate::make_datetime(NaN)": "NaN",
    "lubridate::as_date('1', format = NA)": "formats",
    "x <- lubridate::days(1:2); x[1] <- NA": "no vectors",
}


@pytest.mark.parametrize(("code", "named"), REFUSED.items())
def test_refused_by_name(run_r, code, named):
    with pytest.raises(UnsupportedError, match=named):
        run_r(code)


def test_read_csv_takes_the_first_file_of_a_zip(run_r, tmp_path):
    with zipfile.ZipFile(tmp_path / "train.csv.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("train.csv", "a,b\n1,2\n")
    assert run_r("cat(unlist(readr::read_csv('train.csv.zip')))") == "1 2"


def test_read_csv_warns_of_a_short_row(run_r):
    code = "tryCatch(readr::read_csv(I('a,b\n1')), warning = function(w) cat(conditionMessage(w)))"
    assert "parsing issues" in run_r(code)
