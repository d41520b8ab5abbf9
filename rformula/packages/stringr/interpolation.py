"""``str_glue`` and ``glue``: R code between braces in a string."""

import regex

from rformula.packages.base.pasting import spelled_texts
from rformula.packages.stringr.patterns import common_length
from rformula.printing.text import lines_text
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.syntax.parser import statements
from rformula.values import (
    NULL,
    Character,
    Context,
    Environment,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_list,
)

_PIECE = regex.compile(
    r"""\{\{|\}\}|(\{(?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|[^{}"']|(?1))*+\})|[^{}]+|.""",
    regex.S,
)
_GLUE = Character.of(["glue", "character"])
_LACKING = (".open", ".close", ".na", ".null", ".comment", ".literal", ".transformer")


def _trimmed(text: str) -> str:
    """Without a blank first and last line, the common indent, and escaped line ends."""
    first, *rest = text.lstrip(" \t").split("\n")
    if not rest:
        return text
    indent = min((len(line) - len(line.lstrip(" \t")) for line in rest if line.strip()), default=0)
    lines = [first] * bool(first) + [line[indent:] for line in rest]
    return "\n".join(lines if rest[-1].strip() else lines[:-1]).replace("\\\n", "")


@r_function("str_glue", "glue", lacks=_LACKING)
def glue(
    ctx: Context,
    site: CallSite,
    dots: LazyDots,
    _sep: str = "",
    _envir: Environment | None = None,
    _trim: bool = True,
) -> RValue:
    """Fill in a template. Named arguments are further variables."""
    env = Environment(_envir or site.env, {name: arg.force() for name, arg in dots.named.items()})
    if any(x.is_object and not isinstance(x, Character) for x in map(Promise.force, dots.unnamed)):
        raise UnsupportedError("rformula's str_glue() takes no factor or date as a template")
    pieces = [spelled_texts(ctx, arg.force()) for arg in dots.unnamed]
    if not (pieces and all(pieces)):
        return Character.of([]).with_attr("class", _GLUE)
    if any(len(piece) != 1 for piece in pieces):
        raise RError("All unnamed arguments must be length 1")
    parts, template = [], _sep.join(piece[0] for piece in pieces)
    ctx.pass_over([name for name in dots.named if name not in template])
    for found in _PIECE.finditer(_trimmed(template) if _trim else template):
        if found[0] == "{":
            raise RError("Expecting '}'")
        value: RValue = Character.of([found[0][0] if found[0] in ("{{", "}}") else found[0]])
        if found[1]:
            value = NULL
            for expr, _ in statements(found[1][1:-1], "<glue>"):
                value = ctx.evaluate(expr, env)
        parts.append(as_character(ctx.call("as.character", value)))
    joined = ctx.call("paste0", "", *parts) if common_length(*parts) else Character.of([])
    return joined.with_attr("class", _GLUE)


@r_function("str_glue_data", "glue_data", lacks=(*_LACKING, ".envir", ".trim"))
def glue_data(ctx: Context, site: CallSite, _x: RValue, dots: LazyDots, _sep: str = "") -> RValue:
    if isinstance(_x, Environment):
        return glue(ctx, site, dots, _sep, _x)
    if len(_x) and not as_list(_x).names:
        raise RError("names(x) must be a character vector of the same length as x")
    return glue(ctx, site, dots, _sep, Environment(site.env, dict(as_list(_x).items())))


@r_function("print.glue", visibility="invisible")
def print_glue(ctx: Context, x: Character) -> RValue:
    ctx.write(lines_text(map(str, x.data)))
    return x


@r_function("[.glue")
def subset_glue(ctx: Context, x: Character, dots: LazyDots) -> RValue:
    return ctx.call("[", x.with_attr("class", None), *dots).with_attr("class", x.attr("class"))
