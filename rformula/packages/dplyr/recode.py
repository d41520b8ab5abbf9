"""``recode``, which takes ``old = new`` and is stricter about types than its successors."""

from typing import Any

import numpy as np

from rformula.runtime.binding import CallSite, LazyDots, no_method, r_function
from rformula.tidy.casting import dotted, interleave
from rformula.tidy.messages import described
from rformula.tidy.quosures import evaluate_all
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    Integer,
    Number,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
)
from rformula.values.combination import combine
from rformula.values.factors import codes_of, is_factor, levels_of, make_factor
from rformula.values.frames import take_column_rows
from rformula.values.frames.column_kinds import is_timed
from rformula.values.groups.grouping import match
from rformula.values.levels import relabelled


def _recoded(
    ctx: Context,
    x: Vector,
    pairs: list[tuple[str | None, RValue]],
    default: RValue,
    missing: RValue,
) -> RValue:
    values = [value for _, value in pairs]
    labels = [
        f"`{name}`" if name and isinstance(x, Character) else f"Vector {at}"
        for at, (name, _) in enumerate(pairs, 1)
    ]
    labelled = zip([*labels, "`.default`", "`.missing`"], [*values, default, missing], strict=True)
    options = {label: value for label, value in labelled if value is not NULL}
    if not (given := list(options.values())):
        raise RError("No replacements provided.")
    for label, value in options.items():
        if (type(value), value.classes) != (type(given[0]), given[0].classes):
            wanted = described(take_column_rows(given[0], np.array([0, 0])))
            raise RError(f"{label} must be {wanted}, not {described(value)}.")
    keys: Vector = Character.of([name for name, _ in pairs])
    if isinstance(x, Number):
        keys = as_double(keys) if all(keys.data) else Double.of(np.arange(len(values)) + 1)
    elif not all(keys.data):
        raise RError("Each replacement must be named.")
    unknown = x.is_na()
    choice = np.where(unknown, -1, match(x, keys))
    if default is NULL and type(given[0]) is type(x):
        default = x
    elif default is NULL and ((choice < 0) & ~unknown).any():
        ctx.warn(
            "Unreplaced values treated as NA as `.x` is not compatible.\n"
            "Please specify replacements exhaustively or supply `.default`."
        )
    for fallback, where in ((default, (choice < 0) & ~unknown), (missing, unknown)):
        if fallback is not NULL:
            choice[where] = len(values)
            values.append(fallback)
    options = {dotted(place): value for place, value in enumerate(values)}
    return interleave(ctx, options, choice).with_attr("names", None)


@r_function("recode", "recode_factor", snake_case=True)
def recode(
    ctx: Context,
    site: CallSite,
    _x: RValue,
    dots: LazyDots,
    _default: RValue = NULL,
    _missing: RValue = NULL,
    _ordered: bool = False,
) -> RValue:
    """Replace values, given as ``old = new``."""
    if not isinstance(_x, Character | Integer | Double) or is_timed(_x):
        raise no_method("recode", _x)
    pairs = evaluate_all(ctx, dots.items())
    if is_factor(_x):
        if _missing is not NULL:
            raise RError("`.missing` is not supported for factors.")
        if not pairs:
            raise RError("No replacements provided.")
        labels: Any = _recoded(ctx, Character.of(levels_of(_x)), pairs, _default, NULL)
        result = take_column_rows(labels, codes_of(_x))
        if isinstance(labels, Character):
            result = relabelled(
                _x, labels.to_list(), [x for x in dict.fromkeys(labels.data) if x is not None]
            )
    else:
        result = _recoded(ctx, _x.bare(), pairs, _default, _missing)
    if site.name == "recode":
        return result
    texts = as_character(result)
    listed = as_character(combine([*(x for _, x in pairs), _default, _missing])).to_list()
    present = dict.fromkeys(levels_of(result) if is_factor(result) else texts.data.tolist())
    levels = [x for x in dict.fromkeys([*listed, *present]) if x in present and x is not None]
    return make_factor(match(texts, Character.of(levels)), levels, ordered=_ordered)
