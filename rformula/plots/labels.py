"""R values as labels. An expression is set on one line, in runs of plain text."""

import unicodedata
from typing import Any

from rformula.plots.page import Label, Run
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Call,
    Character,
    Context,
    Expression,
    List,
    RValue,
    Symbol,
    UnsupportedError,
    as_character,
    to_value,
)

_SCRIPT_SCALE, _SUPERSCRIPT_RISE, _SUBSCRIPT_RISE = 0.7, 0.42, -0.2
_FONTS = {"plain": 1, "bold": 2, "italic": 3, "bolditalic": 4}
_GREEK = (
    "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda",
    "mu", "nu", "xi", "omicron", "pi", "rho", "sigma", "tau", "upsilon", "phi", "chi", "psi",
    "omega",
)  # fmt: skip
_NAMES = {
    "infinity": "∞", "degree": "°", "partialdiff": "∂", "nabla": "∇", "ldots": "…", "cdots": "⋯",
    "...": "…", "minute": "′", "second": "″", "varphi": "ϕ", "vartheta": "ϑ", "aleph": "ℵ",
}  # fmt: skip
_OPERATORS = {
    "+": " + ", "-": " − ", "/": "/", "*": "", "~": " ", ":": ":", "==": " = ", "!=": " ≠ ",
    "<": " < ", "<=": " ≤ ", ">": " > ", ">=": " ≥ ", "%+-%": " ± ", "%*%": " × ", "%/%": " ÷ ",
    "%.%": " · ", "%~~%": " ≈ ", "%=~%": " ≅ ", "%==%": " ≡ ", "%prop%": " ∝ ", "%~%": " ∼ ",
    "%in%": " ∈ ", "%notin%": " ∉ ", "%subset%": " ⊂ ", "%->%": " → ", "%<-%": " ← ",
    "%<->%": " ↔ ", "%=>%": " ⇒ ", "!": "¬",
}  # fmt: skip
_ACCENTS = {
    "hat": "\u0302", "widehat": "\u0302", "tilde": "\u0303", "widetilde": "\u0303",
    "bar": "\u0304", "dot": "\u0307", "ring": "\u030a", "underline": "\u0332",
}  # fmt: skip
_BIG_OPERATORS = {"sum": "∑", "prod": "∏", "integral": "∫", "union": "∪", "intersect": "∩"}
_FENCES = {"(": ("(", ")"), "{": ("", ""), "abs": ("|", "|"), "displaystyle": ("", "")}
_LISTS = {"paste": "", "list": ", ", "atop": "; "}


def labels_of(ctx: Context, value: Any) -> list[Label | None]:
    """A label for each element; None for NA, which is not drawn."""
    value = to_value(value)
    if value is NULL:
        return []
    if isinstance(value, Symbol | Call):
        return [_formula(value)]
    if isinstance(value, Expression) or (isinstance(value, List) and not value.is_object):
        return [next(iter(labels_of(ctx, item)), "") for item in value.data]
    return as_character(ctx.call("as.character", value) if value.is_object else value).to_list()


def _formula(expr: RValue) -> Label:
    merged: list[Run] = []
    for run in _runs(expr, Run("")):
        if merged and merged[-1][1:] == run[1:]:
            merged[-1] = run._replace(text=merged[-1].text + run.text)
        else:
            merged.append(run)
    if len(merged) == 1 and merged[0][1:] == Run("")[1:]:
        return merged[0].text
    return tuple(run._replace(text=run.text.replace("\n", " ")) for run in merged)


def _symbol_text(name: str) -> str:
    if name.lower() in _GREEK and name in (name.lower(), name.title()):
        case, letter = "SMALL" if name.islower() else "CAPITAL", name.upper().replace("MBD", "MD")
        return unicodedata.lookup(f"GREEK {case} LETTER {letter}")
    return _NAMES.get(name, name)


def _runs(expr: RValue, look: Run) -> list[Run]:
    """``look`` has the font, size and height of the surrounding text."""
    if isinstance(expr, Symbol):
        return [look._replace(text=_symbol_text(expr.name))]
    if not isinstance(expr, Call):
        is_text = isinstance(expr, Character) and len(expr) == 1
        text = str(as_character(expr).data[0]) if is_text else deparse_line(expr).removesuffix("L")
        return [look._replace(text=text)]
    name, args = expr.name or "", expr.args

    def joined(between: str, before: str = "", after: str = "", items: Any = args) -> list[Run]:
        pieces = [run for x in items for run in (look._replace(text=between), *_runs(x, look))]
        return [look._replace(text=before), *pieces[1:], look._replace(text=after)]

    def script(item: RValue, rise: float) -> list[Run]:
        return _runs(item, Run("", look.font, look.scale * _SCRIPT_SCALE, look.rise + rise))

    def grouped(item: RValue) -> list[Run]:
        is_sum = isinstance(item, Call) and item.name in _OPERATORS
        return joined("", "(", ")", [item]) if is_sum else _runs(item, look)

    if name in ("^", "[") and len(args) == 2:
        rise = _SUPERSCRIPT_RISE if name == "^" else _SUBSCRIPT_RISE
        return _runs(args[0], look) + script(args[1], rise * look.scale)
    if name in _OPERATORS:
        sign = _OPERATORS[name]
        return joined(sign) if len(args) == 2 else joined("", sign.strip() or sign)
    if name in _FONTS and args:
        return _runs(args[0], look._replace(font=_FONTS[name]))
    if name in _ACCENTS and args:
        first, *rest = [run for run in _runs(args[0], look) if run.text] or [look]
        return [first._replace(text=first.text + _ACCENTS[name]), *rest]
    if name in ("frac", "over") and len(args) == 2:
        return [*grouped(args[0]), look._replace(text="/"), *grouped(args[1])]
    if name == "sqrt" and args:
        index = script(args[1], _SUPERSCRIPT_RISE) if len(args) > 1 else []
        return [*index, look._replace(text="√"), *grouped(args[0])]
    if name in _BIG_OPERATORS and args:
        ends = zip(args[1:], (_SUBSCRIPT_RISE, _SUPERSCRIPT_RISE), strict=False)
        scripts = [run for end, rise in ends for run in script(end, rise)]
        return [look._replace(text=_BIG_OPERATORS[name]), *scripts, *_runs(args[0], look)]
    if name in ("group", "bgroup") and len(args) == 3:
        return joined("")
    if name == "phantom":
        return [look._replace(text=" " * len("".join(run.text for run in joined(""))))]
    if name in _FENCES or name in _LISTS:
        return joined(_LISTS.get(name, ""), *_FENCES.get(name, ()))
    if name in ("symbol", "scriptstyle", "scriptscriptstyle"):
        raise UnsupportedError(f"rformula cannot draw {name}() in a label")
    return _runs(expr.function, look) + joined(", ", "(", ")")
