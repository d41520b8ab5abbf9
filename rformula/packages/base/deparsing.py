"""Between R text and values."""

from dataclasses import replace

from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.runtime.conversion import names_in
from rformula.syntax.deparser import DEFAULT, DeparseOptions, deparse
from rformula.syntax.literals import backticked
from rformula.syntax.parser import parse, parse_expression
from rformula.values import (
    MISSING,
    NULL,
    Call,
    Character,
    Context,
    Expression,
    Function,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
)
from rformula.values.environments import quoted

_CONTROLS = ("keepNA", "keepInteger", "niceNames", "showAttributes", "digits17", "useSource")


def _options(function: str, control: RValue) -> DeparseOptions:
    if control is MISSING:
        return DEFAULT
    given = as_character(control).to_list()
    for word in given:
        if word not in _CONTROLS:
            raise unsupported_argument(function, "control", word)
    return DeparseOptions(
        keep_integer="keepInteger" in given,
        keep_na="keepNA" in given,
        show_attributes="showAttributes" in given,
        show_names="niceNames" in given,
        digits=17 if "digits17" in given else 15,
    )


@r_function("deparse")
def deparse_(
    ctx: Context,
    expr: RValue,
    width_cutoff: int = 60,
    backtick: bool | None = None,
    control: RValue = MISSING,
    nlines: int = -1,
) -> list[str]:
    backtick = isinstance(expr, Call | Expression | Function) if backtick is None else backtick
    options = replace(_options("deparse", control), backticks=backtick)
    cutoff = width_cutoff if 20 <= width_cutoff <= 500 else 60
    if cutoff != width_cutoff:
        ctx.warn("invalid 'cutoff' value for 'deparse', using default")
    lines = deparse(expr, cutoff, options, backtick=backtick)
    return lines[:nlines] if nlines > 0 else lines


@r_function("deparse1")
def deparse1(ctx: Context, expr: RValue, collapse: str = " ", width_cutoff: int = 500) -> str:
    return collapse.join(deparse_(ctx, expr, width_cutoff))


@r_function("dput", visibility="invisible")
def dput(
    interpreter: Interpreter, x: RValue, file: RValue | None = None, control: RValue = MISSING
) -> RValue:
    """Write a value as the R text that makes it."""
    text = "\n".join(deparse(x, 60, _options("dput", control), backtick=True)) + "\n"
    interpreter.call("cat", text, file=file or "")
    return x


@r_function("dump", visibility="invisible")
def dump(
    interpreter: Interpreter,
    site: CallSite,
    list_: RValue,
    file: RValue | None = None,
    append: bool = False,
) -> Character:
    """Write variables as the R text that assigns them."""
    names = [] if list_ is NULL else names_in(list_, "invalid first argument")
    values = {name: value for name in names if name and (value := site.env.lookup(name))}
    for name in names:
        if name not in values:
            interpreter.warn(f"object '{name}' not found")
    lines = [
        line
        for name, value in values.items()
        for line in (f"{backticked(name)} <-", *deparse(quoted(value), 70, backtick=True))
    ]
    text = "".join(f"{line}\n" for line in lines)
    interpreter.call("cat", text, file=file or "dumpdata.R", append=append)
    return Character.of(values)


@r_function("dget")
def dget(interpreter: Interpreter, file: RValue) -> RValue:
    """The value that ``dput`` wrote to a file."""
    return interpreter.call("eval", parse_(interpreter, file))


@r_function("parse")
def parse_(
    interpreter: Interpreter,
    file: RValue = NULL,
    n: Unsupported = None,
    text: RValue | None = None,
    prompt: Unsupported = None,
    keep_source: bool = False,
) -> Expression:
    if keep_source:
        raise unsupported_argument("parse", "keep.source", "TRUE")
    if text is None and file is NULL:
        raise UnsupportedError(
            "rformula's parse() needs a file or text; it cannot read the console"
        )
    given = interpreter.call("readLines", file, warn=False) if text is None else text
    given = given.bare() if isinstance(given, Vector) else given  # R parses a factor's codes
    lines = as_character(interpreter.call("as.character", given))
    return Expression.of(parse("\n".join("NA" if line is None else line for line in lines.data)))


@r_function("str2lang")
def str2lang(s: RValue) -> RValue:
    return parse_expression(*names_in(s, "argument must be a character string", single=True))


@r_function("str2expression")
def str2expression(text: list[str]) -> Expression:
    return Expression.of(parse("\n".join("NA" if line is None else line for line in text)))
