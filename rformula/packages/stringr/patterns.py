"""stringr's patterns: ICU's regular expressions, on the ``regex`` package, or fixed text."""

import functools
from collections.abc import Callable
from typing import Any, Literal

import regex

from rformula.runtime.binding import CallSite, r_function, unsupported_argument
from rformula.values import (
    NULL,
    Character,
    Context,
    Integer,
    List,
    Logical,
    Number,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_integer,
    as_list,
    to_value,
)
from rformula.values.dispatching import texts_of
from rformula.values.text.string_vectors import map_distinct, recycled

WORD = r"\w+(?:(?:(?<=\pL)['\u2019.](?=\pL)|(?<=\d)[.,](?=\d))\w+)*"
_NOTHING = Character.of([])  # unlike other empty vectors, NULL goes with any length
_FLAGS = {
    "case_insensitive": regex.IGNORECASE,
    "multiline": regex.MULTILINE,
    "comments": regex.VERBOSE,
    "dotall": regex.DOTALL,
}
_TOKEN = regex.compile(r"\\Q(.*?)(?:\\E|\Z)|\\x\{(\w+)\}|\\k<(\w+)>|\[:(\w+):\]|\\.", regex.S)
# Unlike POSIX's, ICU's punctuation leaves out symbols such as $ and +.
_CLASSES = {"punct": r"\p{P}", "digit": r"\p{Nd}"}
_ESCAPES = {r"\z": r"\Z", r"\Z": r"(?=\n?\Z)", r"\h": r"[\t\p{Zs}]", r"\<": "<", r"\>": ">"}


def _translated(token: Any) -> str:
    quoted, code, group, class_name = token.groups()
    if quoted is not None or code:
        return str(regex.escape(chr(int(code, 16)) if code else quoted))
    if class_name:
        return _CLASSES.get(class_name, rf"\p{{{class_name}}}")
    return f"(?P={group})" if group else _ESCAPES.get(token[0], token[0])


@functools.lru_cache(maxsize=256)
def _compiled(source: str, is_fixed: bool, flags: int) -> Any:
    if not source:
        return regex.compile(r"\X")
    try:
        text = regex.escape(source) if is_fixed else _TOKEN.sub(_translated, source)
        return regex.compile(text, flags | regex.VERSION1)
    except (regex.error, ValueError) as error:
        raise RError(f"Syntax error in regex pattern `{source}`", hint=str(error)) from error


def compiled(pattern: RValue, source: str) -> Any:
    """One of the pattern's strings, with its options. The empty one matches each character."""
    options = dict(as_list(pattern.attr("options") or NULL).items())
    flags = sum(flag for name, flag in _FLAGS.items() if _is(options.get(name), "TRUE"))
    flags |= regex.IGNORECASE * _is(options.get("strength"), "2")
    if pattern.inherits("stringr_boundary"):
        source = WORD if _is(options.get("type"), "word") else ""
    return _compiled(source, is_literal(pattern), flags)


def _is(option: RValue | None, text: str) -> bool:
    return as_character(option or NULL).to_list() == [text]


def is_literal(pattern: RValue) -> bool:
    return pattern.inherits("stringr_fixed") or pattern.inherits("stringr_coll")


def _modified(ctx: Context, pattern: RValue, kind: str, **options: Any) -> RValue:
    if not isinstance(pattern, Character):
        ctx.warn("Coercing `pattern` to a plain character vector.")
        pattern = texts_of(ctx, pattern)
    classes = Character.of([f"stringr_{kind}", "stringr_pattern", "character"])
    return pattern.with_attr("options", to_value(options)).with_attr("class", classes)


@r_function("fixed", "coll", snake_case=True)
def fixed(ctx: Context, site: CallSite, pattern: RValue, ignore_case: bool = False) -> RValue:
    """A pattern that stands for its own text."""
    if site.name == "coll":
        return _modified(ctx, pattern, "coll", locale="en", strength=Integer.of([3 - ignore_case]))
    return _modified(ctx, pattern, "fixed", case_insensitive=ignore_case)


@r_function("regex", snake_case=True)
def regular_expression(
    ctx: Context,
    pattern: RValue,
    ignore_case: bool = False,
    multiline: bool = False,
    comments: bool = False,
    dotall: bool = False,
) -> RValue:
    flags = {"comments": comments, "dotall": dotall, "multiline": multiline}
    return _modified(ctx, pattern, "regex", case_insensitive=ignore_case, **flags)


@r_function("boundary")
def boundary(
    ctx: Context, type: Literal["character", "line_break", "sentence", "word"] = "character"
) -> RValue:
    if type in ("line_break", "sentence"):
        raise unsupported_argument("boundary", "type", type)
    return _modified(ctx, Character.missing(), "boundary", type=type, skip_word_none=type == "word")


def strings_of(ctx: Context, x: RValue) -> Character:
    """Any vector as text, under its own names."""
    if isinstance(x, Character):
        return x
    if x is NULL:
        return _NOTHING
    if not isinstance(x, Vector):
        kind = {"language": "call", "closure": "function"}.get(x.type_name, x.type_name)
        raise RError(f"`string` must be a vector, not a {kind}.")
    if x.inherits("POSIXlt"):
        return texts_of(ctx, x)
    if isinstance(x, List) and any(len(item) != 1 for item in x.data):
        ctx.warn("argument is not an atomic vector; coercing")
    texts = texts_of(ctx, x)
    return texts.with_attr("names", x.names_vector if len(x) == len(texts) else None)


def counts_of(ctx: Context, x: RValue) -> Integer:
    """Places, widths or times. A factor gives its labels."""
    if x is NULL or (isinstance(x, Vector) and len(x) != (x.dim or [len(x)])[0]):
        raise UnsupportedError("rformula's stringr takes no NULL or matrix as places or counts")
    return as_integer(x if isinstance(x, Number) and not x.is_object else strings_of(ctx, x))


def common_length(*vectors: Vector) -> int:
    """Only vectors of length one are recycled."""
    lengths = {0} if _NOTHING in vectors else {len(vector) for vector in vectors} - {1}
    if len(lengths) > 1:
        raise RError(f"Can't recycle arguments of sizes {' and '.join(map(str, sorted(lengths)))}.")
    return lengths.pop() if lengths else 1


def elementwise(function: Callable[..., Any], string: Character, *others: Vector) -> list[Any]:
    """The function of the elements side by side, and None where one of them is NA."""
    length = common_length(string, *others)
    if all(len(other) == 1 and not other.is_na()[0] for other in others):
        constants = [other.to_list()[0] for other in others]
        single = (lambda text: function(text, *constants)) if others else function
        return map_distinct(string.data, single)
    return [
        None if any(item is None or item != item for item in row) else function(*row)
        for row in (recycled(string, *others) if length else ())
    ]


def searched(
    function: Callable[..., Any], string: Character, pattern: Character, *others: Vector
) -> list[Any]:
    """As `elementwise`, with the compiled pattern before the text."""
    if pattern.is_na().any() and not pattern.inherits("stringr_boundary"):
        raise RError("`pattern` can not contain NAs.")
    ready = {source: compiled(pattern, source) for source in set(pattern.data)}
    if len(pattern) == 1:
        return elementwise(functools.partial(function, *ready.values()), string, *others)
    return elementwise(
        lambda text, source, *rest: function(ready[source], text, *rest), string, pattern, *others
    )


def alongside(
    kind: type[Vector], items: list[Any], string: Character, *, repeats: bool = False
) -> Vector:
    """The results under the names of the strings. With ``repeats``, one name serves for all."""
    names = string.names
    if names and repeats and len(string) == 1:
        return kind.of(items, names * len(items))
    return kind.of(items, names if len(items) == len(string) else None)


def flags_of(items: list[Any], string: Character, negate: bool) -> Vector:
    flags = alongside(Logical, items, string)
    return Logical.from_mask(flags.data == 0, flags.is_na(), flags.attributes) if negate else flags
