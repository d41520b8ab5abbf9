"""Functions that look their arguments up in tables, held to R's formals."""

import dataclasses
import functools
import re
from collections.abc import Mapping

import numpy as np
import pytest

from rformula.packages.plotly.charts import Figure, finished
from rformula.runtime import registry
from rformula.runtime.r_exports import formals_in_r
from rformula.syntax.deparser import deparse_line
from rformula.values import Builtin, Record, RError, RValue, UnsupportedError

CHECKED = re.compile(r"ggplot2::(geom_|stat_|scale_|position_|annotate|theme$)|plotly::(add|plot)")
GIVEN_FIRST = {
    "annotate": {"geom": "'rect'"}, "stat_function": {"fun": "sin"}, "geom_function": {"fun": "sin"},
    "manual": {"values": "c(4, 5)"}, "gradientn": {"colours": "1:2"},
    "add_": {"p": "plot_ly(d, x = ~a, y = ~b, text = 'a')"}, "layout": {"p": "plot_ly(d)"},
    "add_segments": {"x": "~a", "y": "~b", "xend": "~a", "yend": "~b"}, "add_ribbons": {"x": "~a", "ymin": "~a", "ymax": "~b"},
    "geom_abline": {"mapping": "aes(slope = a)"},
    "plot_ly": {"x": "1:3", "y": "1:3"},
}  # fmt: skip
SAMPLES = {
    "aes(u)": "mapping",
    "d": "data",
    "'unique'": "stat",
    "'fill'": "position aesthetics",
    "'segment'": "geom",
    "'round'": "lineend",
    "'bevel'": "linejoin",
    "'y'": "orientation binaxis",
    "'x'": "errorbarh:orientation",
    "'lower'": "outline.type",
    "'vh'": "geom_step:direction",
    "-1": "direction",
    "1": "distiller:direction",
    "'left'": "closed",
    "'norm'": "stat_ellipse:type",
    "'div'": "brewer:type distiller:type",
    "'viridis'": "type palette",
    "'Set1'": "brewer:palette distiller:palette colors",
    "'bar'": "plot_ly:type",
    "'single'": "preserve",
    "'pt'": "size.unit",
    "'count'": "scale",
    "'down'": "stackdir",
    "'cosine'": "kernel",
    "'tr'": "sides",
    "'A'": "option",
    "'sqrt'": "transform trans",
    "'top'": "scale_x:position scale_y:position",
    "'axis'": "guide",
    "'colour'": "fill:aesthetics",
    "'red'": "low mid high colour color fill name family base_family date_labels",
    "'bold'": "face",
    "'1 day'": "date_breaks",
    "I('red')": "plot_ly:color",
    "c('p', 'q', 'p')": "symbol plot_ly:linetype split text labels",
    "c(0.2, 0.6)": "range h limits expand line.p values xlim sizes breaks draw_quantiles",
    "c(7, 8)": "manual:values colours gradientn:colors",
    "~a": "z",
    "c(7, 8, 9)": "add_:x add_:y add_:xend add_:yend add_:ymin add_:ymax add_:values",
    "cos": "oob fun distribution",
    "arrow()": "arrow",
    "dup_axis()": "sec.axis",
    "unit(0.2, 'npc')": "length",
    "unit(2, 'mm')": "label.padding label.r margin",
    "3": "n bins segments n.breaks linetype na.value",
    "30": "plot_ly:width plot_ly:height",
    "TRUE": "show.legend",
    "FALSE": "solid",
}
"""A valid value that is not the default, for the arguments that are not flags or numbers."""
TOGETHER = {"colors": "color", "sizes": "size", "symbols": "symbol", "linetypes": "linetype"}
SAMPLES |= {"c('x', 'star')": "symbols", "c('dot', 'dash')": "linetypes", "1:3": "plot_ly:size"}
WITHOUT_CHOICE = {"space"}


def formals():
    for package in ("ggplot2", "plotly"):
        for function in sorted(registry.packages()[package]):
            if CHECKED.match(name := f"{package}::{function}"):
                yield name, formals_in_r(package, function) or {}


def given_first(function):
    return {k: x for part, own in GIVEN_FIRST.items() if part in function for k, x in own.items()}


@functools.cache
def samples():
    return {
        (scope, name): code
        for code, names in SAMPLES.items()
        for scope, _, name in (entry.rpartition(":") for entry in names.split())
    }


def sample(function, name, default):
    if default in ("TRUE", "FALSE"):
        return f"!{default}"
    scopes = [scope for scope, own in samples() if own == name and scope in function]
    return samples()[max(scopes, key=len), name] if scopes else "0.37"


def described(x):
    """All that a description holds, down to what its palettes enclose."""
    if isinstance(x, Record):
        return described(x.payload)
    if isinstance(x, Builtin):
        return x.name
    if isinstance(x, RValue):
        return list(map(described, x.data)) if x.type_name == "list" else deparse_line(x)
    if dataclasses.is_dataclass(x):
        return described(vars(x))
    if isinstance(x, Mapping):
        return {key: described(item) for key, item in x.items()}
    if isinstance(x, list | tuple | np.ndarray):
        return list(map(described, x))
    if callable(x):
        return (
            [x.__qualname__, *(described(c.cell_contents) for c in x.__closure__ or ())]
            if hasattr(x, "__closure__")
            else repr(x)
        )
    return repr(x)


@pytest.fixture
def outcome(interpreter, run_r):
    run_r("d <- data.frame(a = 1:3, b = 4:6)")

    def run(function, unnamed, named):
        first = given_first(function)
        first = {
            k: x
            for k, x in first.items()
            if k not in unnamed and k.replace("our", "or") not in named
        }
        arguments = [*unnamed.values(), *(f"{k} = {x}" for k, x in (first | named).items())]
        notes = []
        interpreter.note = notes.append
        try:
            run_r(f"made <- {function}({', '.join(arguments)})")
        except UnsupportedError as refusal:
            return refusal.message
        if notes:
            return " ".join(notes)
        made = interpreter.evaluate(interpreter.call("as.name", "made"), interpreter.global_env)
        is_chart = isinstance(getattr(made, "payload", None), Figure)
        try:
            return described(
                (made.payload.data, finished(interpreter, made.payload)) if is_chart else made
            )
        except UnsupportedError as refusal:
            return refusal.message

    return run


@pytest.mark.parametrize("family", ["::geom_", "::stat_", "scale_", "position_|annotate", "plotly"])
def test_each_argument_has_an_effect_or_is_named_in_a_note_or_refusal(outcome, family):
    faults = []
    for function, theirs in formals():
        for name in theirs if re.search(family, function) else ():
            if (
                name == "..."
                or name in WITHOUT_CHOICE
                or (name in ("p", "geom") and "stat" not in function and "qq" not in function)
            ):
                continue
            needed = {
                k: sample(function, k, "")
                for k in [TOGETHER.get(name)]
                if k and "plot_ly" in function
            }
            if name == "colors" and needed:
                needed = {"color": "1:3"}
            value = (
                "data.frame(a = 7:9, b = 1:3)"
                if name == "data"
                else sample(function, name, theirs[name])
            )
            found = outcome(function, {}, needed | {name: value})
            is_refused = isinstance(found, str)
            if is_refused and name.replace("color", "colour") not in found.replace(
                "color", "colour"
            ):
                faults.append(f"{function}({name}): {found}")
            elif not is_refused and found == outcome(function, {}, needed):
                faults.append(f"{function}({name}) changes nothing")
    assert faults == []


def test_arguments_by_position_reach_what_they_reach_in_r(outcome):
    faults = []
    for function, theirs in formals():
        names = [*theirs, "..."]
        given = {}
        for name in names[: names.index("...")]:
            first = {
                k: x
                for part, own in GIVEN_FIRST.items()
                if part in function
                for k, x in own.items()
            }
            given[name] = first.get(name) or sample(function, name, theirs[name])
            by_name, by_position = outcome(function, {}, given), outcome(function, given, {})
            if isinstance(by_name, str):
                assert isinstance(by_position, str), f"{function}({name})"
                break
            if by_name != by_position:
                faults.append(f"{function}({name})")
    assert faults == []


def test_each_theme_setting_is_kept_or_named_in_a_note(outcome):
    (settings,) = [theirs for function, theirs in formals() if function == "ggplot2::theme"]
    values = [
        "element_blank()",
        "unit(1, 'mm')",
        "'top'",
        "'vertical'",
        "'plot'",
        "'outside'",
        "2",
        "1:2",
    ]
    for name in list(settings)[1:]:
        for value in values:
            try:
                found = outcome("theme", {}, {name: value})
            except RError:
                continue
            assert name in (found if isinstance(found, str) else found["settings"])
            break
        else:
            pytest.fail(f"theme() takes nothing for {name}")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("get_labs(p + geom_point(aes(b)))$x", "b"),
        ("nrow(layer_data(p + geom_point(aes(a), d[1:2, ])))", "2"),
        ("layer_data(p + geom_bar(aes(a), NULL, 'identity'))$y", "4 5 6"),
        ("class(geom_bar(pos = 'dodge')$position)[1]", "PositionDodge"),
        ("layer_scales(p + scale_x_continuous('T', 1:2, NULL, 3, 1:2, c(0, 9)))$x$limits", "0 9"),
    ],
)
def test_unnamed_and_abbreviated_arguments(run_r, code, expected):
    run_r("d <- data.frame(a = 1:3, b = 4:6); p <- ggplot(d, aes(a, b))")
    assert run_r(f"cat({code})") == expected
