"""Sharing a layer's arguments out among its geom, its statistic and its fixed aesthetics."""

import math

from rformula.packages.ggplot2.keywords import (
    converted,
    keywords,
    python_name,
    r_name,
)
from rformula.packages.ggplot2.objects import layer_data_of, mappings_of
from rformula.packages.graphics.notes import not_followed
from rformula.plots.ggplot.geoms import GEOMS
from rformula.plots.ggplot.positions import POSITIONS
from rformula.plots.ggplot.spec import Layer, Position, standard_name
from rformula.plots.ggplot.stats import STATS
from rformula.plots.ggplot.table import opposite
from rformula.runtime.binding import Interpreter, unsupported_argument
from rformula.values import (
    NULL,
    Atomic,
    Character,
    Context,
    Double,
    Function,
    List,
    Logical,
    Record,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_logical,
    unwrap,
)

_VARIANTS = {
    "geom_histogram": ("bar", "bin", "stack"),
    "geom_freqpoly": ("path", "bin", "identity"),
    "geom_jitter": ("point", "identity", "jitter"),
    "geom_count": ("point", "sum", "identity"),
    "geom_bin_2d": ("tile", "bin_2d", "identity"),
    "geom_density_2d": ("contour", "density_2d", "identity"),
    "geom_errorbarh": ("errorbar", "identity", "identity"),
    "geom_hex": ("hex", "bin_hex", "identity"),
    "geom_qq": ("point", "qq", "identity"),
    "geom_qq_line": ("abline", "qq_line", "identity"),
}
"""The geom, statistic and position of functions that are not named after a geom of their own."""
GUIDE_LINES = {
    "abline": ("intercept", "slope"),
    "hline": ("yintercept",),
    "vline": ("xintercept",),
}
_SUMMARIES = {"fun_y": "fun", "fun_ymin": "fun_min", "fun_ymax": "fun_max"}
_OLDER_NAMES = {
    "stat_summary": _SUMMARIES,
    "stat_summary_bin": _SUMMARIES,
    "errorbar": {"height": "width"},
    "label": {"label_size": "linewidth"},
}
"""By function, or else by geom."""
_GENERAL = ("na_rm", "show_legend", "show_guide", "inherit_aes", "orientation")


def geom_named(given: RValue) -> str:
    return _kinds(f"geom_{_word(given)}")[0]


def _spelled(name: str) -> str:
    return name.replace("2d", "_2d").replace("binhex", "bin_hex").replace("__", "_")


def _kinds(name: str) -> tuple[str, str, str]:
    name = _spelled(name)
    family, _, own = name.partition("_")
    if name in _VARIANTS:
        return _VARIANTS[name]
    if family == "stat" and own in STATS:
        return STATS[own].geom, own, STATS[own].position
    if own not in GEOMS:
        raise UnsupportedError(f"rformula does not have {name}()")
    return own, GEOMS[own].stat, GEOMS[own].position


def _word(value: RValue) -> str:
    word = (
        value.payload if isinstance(value, Record) else " ".join(map(str, as_character(value).data))
    )
    return str(word).lower()


def _position(value: RValue) -> Position:
    if not isinstance(value, Character):
        return unwrap(value, Position)
    if (name := _word(value)) not in POSITIONS:
        raise UnsupportedError(f"rformula does not have position_{name}()")
    return Position(name)


def _aesthetics(geom: str, stat: str) -> set[str]:
    row = GEOMS[geom]
    names = {*f"{row.needs} {row.optional} {STATS[stat].needs} group".split(), *row.looks}
    names |= {"weight", "x", "y"} if stat != "identity" else set()
    names |= {"size"} if "linewidth" in names else set()
    return names | set(map(opposite, names)) if row.orientation else names


def _in_newer_terms(name: str, geom: str, stat: str, given: dict[str, RValue]) -> dict[str, RValue]:
    """With older spellings and special values put as the tables know them."""
    spellings = _OLDER_NAMES.get(name) or _OLDER_NAMES.get(geom, {})
    given = {spellings.get(key, key): value for key, value in given.items()}
    if name == "geom_freqpoly" and stat == "bin":
        given.setdefault("pad", Logical.of([True]))
    if given.get("coef") is NULL:
        given["coef"] = Double.of([math.inf])
    return given


def make_layer(
    ctx: Interpreter,
    name: str,
    mapping: RValue,
    data: RValue,
    given: dict[str, RValue],
    *,
    is_strict: bool = True,
) -> Layer:
    """``given`` holds every other argument, under its `python_name`."""
    geom, stat, default_position = _kinds(name)
    geom = geom_named(given.pop("geom")) if "geom" in given else geom
    stat = _spelled(_word(given.pop("stat"))) if "stat" in given else stat
    if stat not in STATS:
        raise UnsupportedError(f"rformula does not have stat_{stat}()")
    position = _position(given.pop("position", Character.of([default_position])))
    if name == "geom_jitter" and (
        amounts := {str(x): given.pop(x) for x in ("width", "height", "seed") if x in given}
    ):
        position = Position("jitter", converted(ctx, amounts, POSITIONS["jitter"].apply))
    given = _in_newer_terms(name, geom, stat, given)
    row, statistic, mappings = GEOMS[geom], STATS[stat], dict(mappings_of(mapping))
    functions, aesthetics = (row.draw, row.setup, statistic.compute), _aesthetics(geom, stat)
    parameters = set(keywords(*functions))
    if len(given.get("width", NULL)) > 1 and "width" in aesthetics:
        parameters.remove("width")
    for key in set(map(python_name, f"{row.lacks} {statistic.lacks} layout".split())):
        if key in given or key in mappings:
            raise unsupported_argument(name, r_name(key))
    omitted = map(python_name, f"{row.omits} key_glyph".split())
    not_followed(ctx, **{r_name(key): given.pop(key, None) for key in omitted})
    rest = {
        standard_name(k): given.pop(k) for k in list(given) if k not in (*parameters, *_GENERAL)
    }
    fixed = {key: value for key, value in rest.items() if key in aesthetics and len(value)}
    for key, value in fixed.items():
        if type(value) is List and key != "label":
            fixed[key] = value = ctx.call("unlist", value)
        if not isinstance(value, Atomic) and (key != "label" or isinstance(value, Function)):
            raise RError(f"`{key}` must be a vector.", hint="Did you mean to put it in `aes()`?")
    if "size" in fixed and "size" not in row.looks:
        fixed.setdefault("linewidth", fixed.pop("size"))
    elif "size" in fixed and geom == "boxplot":
        fixed.setdefault("linewidth", fixed["size"])
    if is_strict:
        _warn_of(ctx, "parameters", [f"`{r_name(key)}`" for key in rest if key not in aesthetics])
        _warn_of(ctx, "aesthetics", [key for key in mappings if key not in aesthetics])
    if (
        stat == "bindot"
        and position.name != "identity"
        and _word(given.get("binaxis", NULL)) != "y"
    ):
        raise unsupported_argument(name, "position")
    shown = as_logical(given.get("show_legend", given.get("show_guide", NULL)))
    wishes = zip(shown.names or [None], shown.to_list(), strict=False)
    orientation = as_character(given.get("orientation", NULL)).to_list() or [None]
    if orientation[0] and not (row.orientation or statistic.orientation):
        _warn_of(ctx, "parameters", ["`orientation`"])
    return Layer(
        name, geom, stat, position, layer_data_of(ctx, data), mappings, fixed,
        converted(ctx, given, row.draw, row.setup), converted(ctx, given, statistic.compute),
        _flag(given, "inherit_aes", geom not in GUIDE_LINES or stat != "identity"),
        {key and standard_name(key): wish for key, wish in wishes if wish is not None},
        _flag(given, "na_rm", False), orientation[0] or ("y" if name == "geom_errorbarh" else None),
    )  # fmt: skip


def _flag(given: dict[str, RValue], name: str, default: bool) -> bool:
    return bool(next(iter(as_logical(given.get(name, NULL)).to_list()), default))


def _warn_of(ctx: Context, what: str, names: list[str]) -> None:
    if names:
        ctx.warn(f"Ignoring unknown {what}: {' and '.join(names)}")
