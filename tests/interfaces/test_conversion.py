import datetime

import numpy as np
import pandas as pd
import polars as pl
import pytest
from dateutil.tz import tzoffset

import rformula as rf


@pytest.fixture
def mixed():
    return pd.DataFrame(
        {
            "double": [1.5, None, 3],
            "integer": pd.array([1, None, 3], "Int64"),
            "flag": pd.array([True, None, False], "boolean"),
            "text": ["a", None, "é"],
            "size": pd.Categorical(["low", "high", None], ["low", "high"], ordered=True),
            "day": pd.to_datetime(["2020-01-01", None, "1900-03-04"]),
            "naive": pd.to_datetime(["2020-01-01 10:00:00.25", None, "2021-03-04 00:00:00.00"]),
            "zoned": pd.to_datetime(["2020-01-01 10:00", None, "2021-07-04 00:00"]).tz_localize(
                "Europe/Paris"
            ),
            "wait": pd.to_timedelta([1, None, 90], unit="s").as_unit("us"),
            "odd `name`": [1, 2, 3],
        },
        index=[5, 7, 9],
    )


def r_classes(frame):
    return rf.evaluate("unname(sapply(x, function(column) class(column)[1]))", x=frame).tolist()


def test_a_frame_comes_back_as_it_went(mixed):
    back = rf.evaluate("x", x=mixed)
    pd.testing.assert_frame_equal(back, mixed, check_dtype=False)
    assert [dtype.kind for dtype in back.dtypes] == [dtype.kind for dtype in mixed.dtypes]


@pytest.mark.parametrize("backend", [None, "numpy_nullable", "pyarrow"])
def test_every_backend_gives_r_types_and_na(mixed, backend):
    frame = mixed.convert_dtypes(dtype_backend=backend) if backend else mixed
    assert r_classes(frame) == [
        "numeric", "integer", "logical", "character", "ordered", "Date",
        "POSIXct", "POSIXct", "difftime", "integer",
    ]  # fmt: skip
    assert rf.evaluate("sum(is.na(x))", x=frame) == 9
    assert rf.evaluate("is.nan(x$double[2])", x=frame) is False
    assert rf.evaluate("rownames(x)", x=frame).tolist() == ["5", "7", "9"]


def test_polars_frames_come_in():
    frame = pl.DataFrame(
        {
            "a": [1, None],
            "b": [True, None],
            "c": [datetime.date(2020, 1, 2), None],
            "d": ["u", None],
        }
    )
    assert r_classes(frame) == ["integer", "logical", "Date", "character"]
    assert rf.evaluate("format(x$c[1])", x=frame) == "2020-01-02"


def test_numeric_columns_are_borrowed_but_no_change_shows_through():
    frame = pd.DataFrame({"a": np.arange(4.0), "b": np.arange(4, dtype=np.int32)})
    r = rf.Session()
    r["d"] = frame
    for name, column in r.interpreter.global_env.get("d").items():
        assert np.shares_memory(column.data, frame[name].to_numpy())
    r.run("for (i in 1:2) d$b[i] <- 9L")
    frame.loc[0, "a"] = -1
    out = r["d"]
    out.loc[1, "a"] = -2
    assert frame["b"].tolist() == [0, 1, 2, 3]
    assert r.evaluate("d$a").tolist() == [0, 1, 2, 3]


def test_arrays_are_copied_and_keep_their_shape():
    array = np.arange(6.0).reshape(2, 3)
    r = rf.Session()
    r["m"] = array
    array[0, 1] = -1
    assert r.evaluate("m[1, 2]") == 1
    assert r.evaluate("t(m)").tolist() == [[0, 3], [1, 4], [2, 5]]


def test_large_whole_numbers_do_not_wrap():
    assert rf.evaluate("x[2]", x=np.array([1, 2**40])) == 2**40
    assert rf.evaluate("is.na(x)", x=[-(2**31)]) is False
    with pytest.warns(rf.RWarning, match="rounded"):
        rf.evaluate("x", x=np.array([2**60 + 1]))


def test_r_row_numbers_never_line_up_with_pandas_positions():
    picked = rf.evaluate("x[x$a > 1, , drop = FALSE]", x=pd.DataFrame({"a": [1, 2, 3]}))
    assert picked.index.tolist() == ["2", "3"]


def test_scalars_lists_and_dicts():
    value = {"a": 1, "b": {"c": "x", "d": None}, "e": [1.5, {"f": True}]}
    assert rf.evaluate("x", x=value) == value
    assert rf.evaluate("list(NA, NA_integer_, NA_character_)") == [None, None, None]
    assert rf.evaluate("c(1L, NA)").tolist() == [1, pd.NA]
    assert rf.evaluate("c(a = 1, b = 2)").to_dict() == {"a": 1, "b": 2}
    assert rf.evaluate("x + 1", x=datetime.date(2020, 2, 28)) == pd.Timestamp("2020-02-29")
    with pytest.raises(TypeError, match="cannot be passed"):
        rf.evaluate("x", x=object())


def test_functions_cross_both_ways():
    assert rf.evaluate("sapply(1:3, f, by = 2)", f=lambda x, by: x * by).tolist() == [2, 4, 6]
    assert rf.evaluate("function(x, na.rm) sum(x, na.rm = na.rm)")([1, None], na_rm=True) == 1
    assert "ZeroDivisionError" in rf.evaluate(
        "tryCatch(f(), error = conditionMessage)", f=lambda: 1 / 0
    )


def test_times_keep_their_instants_whatever_their_zones():
    zones = ["UTC", "Asia/Tokyo"]
    mixed_zones = pd.Series([pd.Timestamp("2020-01-01", tz=zone) for zone in zones])
    assert rf.evaluate("diff(as.numeric(x)) / 3600", x=mixed_zones) == -9
    paris = pd.Series(pd.to_datetime(["2020-01-01 01:00"]).tz_localize(tzoffset("CET", 3600)))
    assert rf.evaluate('format(x, "%H", tz = "UTC")', x=paris) == "00"
    assert rf.evaluate('as.Date("3000-01-01")') == datetime.datetime(3000, 1, 1)


@pytest.mark.parametrize(
    ("column", "cause"),
    [
        (pd.Series(pd.period_range("2020", periods=2, freq="M")), "a Period cannot"),
        (pd.Series([1, "1"], dtype="category"), "not distinct as text"),
    ],
)
def test_a_column_that_r_cannot_hold_is_named(column, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        rf.evaluate("x", x=column)
