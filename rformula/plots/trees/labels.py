"""The words in the boxes and at the splits of a tree, as the rpart.plot package has them."""

import math
from collections.abc import Sequence

import numpy as np

from rformula.models.rpart.coding import code_predictors
from rformula.models.rpart.fit import RpartFit
from rformula.models.rpart.layout import LEFT, RIGHT
from rformula.plots.style import Style
from rformula.values import Context, RError, RValue, as_character
from rformula.values.text.number_text import number_text

_WITHOUT_CLASS = (5, 7, 11)


def short_number(number: float, digits: int) -> str:
    """Large and small ones get a power of a thousand, unless ``digits`` is negative."""
    if digits < 0 or number == 0 or 0.001 <= abs(number) < 9999 or not math.isfinite(number):
        return number_text(number, abs(digits))
    power = 3 * math.floor(math.log10(abs(number)) / 3)
    return f"{number_text(number / 10.0**power, digits)}e{power:+d}"


def shortened(ctx: Context, names: Sequence[str | None], length: int) -> list[str]:
    """Whole for 0, abbreviated to more, or cut where it is negative."""
    texts = [str(name) for name in names]
    if length > 0:
        return as_character(ctx.call("abbreviate", texts, length)).to_list()
    for cut in range(-length, max(map(len, texts), default=0) * bool(length)):
        if len({text[:cut] for text in texts}) == len(set(texts)):
            return [text[:cut] for text in texts]
    return texts


def node_texts(
    ctx: Context, fit: RpartFit, extra: int, digits: int, varlen: int, style: Style
) -> list[str]:
    """``extra`` picks what goes under the fitted value; 100 more adds the share of the rows.

    What follows an empty line goes under the box.
    """
    nodes, (has_share, kind) = fit.tree.nodes, divmod(extra, 100)
    newline = "\n\n" if style.flag("under") else "\n"
    if fit.classes is not None:
        texts = _class_texts(ctx, fit, kind, abs(digits), varlen, style.value("xsep"), newline)
    elif kind > 1:
        raise RError(f'extra={extra} is legal only for "class" models (you have an "anova" model)')
    else:
        texts = [
            short_number(value, digits) + f"{newline}n={size}" * kind
            for value, size in zip(nodes["value"].tolist(), nodes["size"], strict=True)
        ]
    if not has_share:
        return texts
    usual = "  " if fit.classes is None else "\n"
    usual = newline if kind == 0 or kind in _WITHOUT_CLASS else usual
    separator = {0.0: "  ", 1.0: newline}.get(style.number("under_percent"), usual)
    shares, decimals = 100 * nodes["weight"] / nodes["weight"][0], max(abs(digits) - 2, 0)
    return [f"{text}{separator}{x:.{decimals}f}%" for text, x in zip(texts, shares, strict=True)]


def _class_texts(
    ctx: Context, fit: RpartFit, kind: int, digits: int, varlen: int, xsep: RValue, newline: str
) -> list[str]:
    names = shortened(ctx, fit.class_levels or (), varlen)
    between = next(iter(as_character(xsep).data), " / " if kind in (2, 3) else "  ")
    if between is None:
        raise RError("invalid 'xsep' argument")
    (within, reached), texts = fit.node_probabilities, []
    if kind in (6, 7, 10, 11) and len(names) > 2:
        ctx.warn(
            f"extra={kind} but the response has {len(names)} levels "
            "(only the 2nd level is displayed)"
        )
    for index, counts in enumerate(fit.tree.branches.class_counts):
        own, total = int(fit.tree.nodes["value"][index]) - 1, counts.sum()
        shares = [f"{x:.{digits}f}" for x in within[index] * (reached[index] if kind > 8 else 1)]
        if kind in (4, 5, 9):
            detail = between.join(share.removeprefix("0") for share in shares)
        elif kind in (2, 3):
            detail = (
                f"{counts[own] if kind == 2 else total - counts[own]:.10g}{between}{total:.10g}"
            )
        elif kind == 1:
            detail = between.join(f"{count:.10g}" for count in counts)
        else:
            detail = shares[own if kind == 8 else min(1, len(shares) - 1)] if kind else ""
        texts.append(
            detail if kind in _WITHOUT_CLASS else f"{names[own]}{newline}{detail}".strip("\n")
        )
    return texts


def split_texts(
    ctx: Context,
    fit: RpartFit,
    digits: int,
    varlen: int,
    faclen: int,
    style: Style,
) -> dict[int, tuple[str, str, str]]:
    """For each inner node: the variable, and the conditions for going left and right."""
    words = {name: style.word(name) for name in ("lt", "ge", "eq", "facsep")}
    tree, found = fit.tree, {}
    names = shortened(ctx, [variable.name for variable in fit.variables], varlen)
    values = code_predictors(fit.frame)
    is_whole = style.flag("roundint") & (np.nan_to_num(values % 1) == 0).all(axis=1)
    for index in np.flatnonzero(tree.is_inner).tolist():
        split = tree.nodes["split"][index]
        record, levels = tree.splits[split], fit.variable_of(split).levels
        if levels is None:
            cut = math.ceil(record["cut"]) if is_whole[record["predictor"]] else record["cut"]
            cut = float(f"{cut:.15g}")  # a midpoint, which lacks its last bit
            sides = [words[word] + short_number(cut, digits) for word in ("lt", "ge")]
            sides = sides if record["below"] == LEFT else sides[::-1]
        else:
            letters = [chr(ord("a") + place % 26) for place in range(len(levels))]
            short = np.array(letters if faclen == 1 else shortened(ctx, levels, faclen))
            ways = fit.level_sides(split)
            separator = "" if faclen == 1 else words["facsep"]
            sides = [words["eq"] + separator.join(short[ways == way]) for way in (LEFT, RIGHT)]
        found[index] = names[record["predictor"]], sides[0], sides[1]
    return found


def edge_texts(fit: RpartFit, splits: dict[int, tuple[str, str, str]], style: Style) -> list[str]:
    """For each node, the condition that leads to it."""
    nodes, kind, equals = fit.tree.nodes, style.number("type"), style.word("eq")
    texts = ["root"] * len(nodes)
    for index, (name, *conditions) in splits.items():
        children = index + 1, nodes["right"][index]
        for child, side, text in zip(children, ("left", "right"), conditions, strict=True):
            is_clipped = kind == 5 or (kind > 2 and style.flag(f"clip_{side}_labs"))
            is_clipped |= style.flag("clip_facs") and text.startswith(equals)
            prefix, suffix = (
                style.word(f"{side}_split_{end}", style.word(f"split_{end}"))
                for end in ("prefix", "suffix")
            )
            texts[child] = (
                prefix + (text.removeprefix(equals) if is_clipped else name + text) + suffix
            )
    return texts
