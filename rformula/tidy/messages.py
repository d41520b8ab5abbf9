"""How the tidyverse words its errors: a headline, bullets, and then the error behind it."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rformula.syntax.deparser import deparse_line
from rformula.syntax.precedence import is_infix
from rformula.values import (
    NULL,
    Atomic,
    Call,
    Character,
    Context,
    Function,
    Logical,
    RError,
    RValue,
    Vector,
    as_character,
)
from rformula.values.errors import ArgumentError
from rformula.values.factors import factor_type
from rformula.values.text.number_text import counted

_WIDTH = 79
_HEADLINE_WIDTH = _WIDTH - len("Error: ")
_TYPE_NAMES = {"Date": "date"}


def wrapped(*lines: str, first_width: int = _WIDTH) -> str:
    """A bullet's further lines are indented."""
    return "\n".join(
        textwrap.fill(
            line,
            _WIDTH if place else first_width,
            subsequent_indent="  " * line.startswith(("ℹ", "✖", "•")),
            break_long_words=False,
            break_on_hyphens=False,
        )
        for place, line in enumerate(lines)
    )


def tidy_error(*lines: str) -> RError:
    return RError(wrapped(*lines, first_width=_HEADLINE_WIDTH), classes=("rlang_error",))


def caused_by(kind: str, message: str, call: RValue | None) -> str:
    origin = ""
    if isinstance(call, Call) and is_infix(call):
        origin = f" in `{deparse_line(call)}`"
    elif isinstance(call, Call) and (call.name or getattr(call.function, "name", "") == "::"):
        origin = f" in `{deparse_line(call.function)}()`"
    return f"Caused by {kind}{origin}:\n{'' if message.startswith('ℹ') else '! '}{message}"


@contextmanager
def explained(
    ctx: Context, where: Callable[[], Sequence[str]], call: RValue | None = None
) -> Iterator[None]:
    """An error inside comes out under the lines of ``where``, or unchanged if there are none."""
    try:
        with ctx.trapping_errors():
            yield
    except RError as cause:
        if not cause.catchable or not (lines := where()):
            cause.signalled = False
            raise
        context = wrapped(*lines, first_width=_HEADLINE_WIDTH)
        raise (ArgumentError if isinstance(cause, ArgumentError) else RError)(
            f"{context}\n{caused_by('error', cause.message, cause.call)}",
            hint=cause.hint,
            call=call,
            position=cause.position,
            classes=("rlang_error",),
        ) from None


def listed(items: Iterable[object], quote: str = "") -> str:
    """``a``, ``a and b``, ``a, b, and c``."""
    *first, last = (f"{quote}{'NA' if item is None else item}{quote}" for item in items)
    return ", ".join([*first, f"and {last}"]) if first[1:] else " and ".join([*first, last])


def plural(noun: str, items: Sequence[object], quote: str = "") -> str:
    """``Column `a` `` or ``Columns `a` and `b` ``."""
    return f"{noun}{'s' * (len(items) > 1)} {listed(items, quote)}"


def type_text(value: RValue) -> str:
    """``<double>``, ``<date>`` or ``<character[,4]>``."""
    name = value.classes[0] if value.is_object else value.type_name
    name = factor_type(value) if name in ("factor", "ordered") else name
    dim = (value.dim if isinstance(value, Vector) else None) or ()
    shape = "".join(f",{extent}" for extent in dim[1:]) or "1d"
    return f"<{_TYPE_NAMES.get(name, name)}{f'[{shape}]' * bool(dim)}>"


def described(value: RValue, *, literal: bool = True) -> str:
    """What a wrong argument is: "a double vector", "the number 2" or else just "a number"."""
    if value is NULL or isinstance(value, Function):
        return "`NULL`" if value is NULL else "a function"
    if value.is_object:
        return f"a <{'/'.join(value.classes)}> object"
    kind = value.type_name
    if isinstance(value, Vector) and value.dim:
        kind += " matrix" if len(value.dim) == 2 else " array"
    elif not isinstance(value, Atomic):
        kind = "call" if isinstance(value, Call) else kind
    elif len(value) != 1:
        kind = (
            f"{kind} vector" if len(value) else f"empty {kind} vector".replace("double", "numeric")
        )
    elif isinstance(value, Logical) or deparse_line(value.bare()) in ("NaN", "Inf", "-Inf"):
        return f"`{deparse_line(value.bare())}`"
    elif value.is_na()[0]:
        kind = f"{kind} `NA`".replace("double", "numeric")
    elif isinstance(value, Character):
        return (
            f"the {'empty ' * (not value.data[0])}string {deparse_line(value.bare())}"
            if literal
            else "a string"
        )
    elif literal:
        return f"the number {as_character(value).data[0]}"
    else:
        kind = kind.replace("double", "number")
    return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"


def must_be(name: str, wanted: str, value: RValue, *advice: str, literal: bool = True) -> RError:
    return tidy_error(
        f"`{name}` must be {wanted}, not {described(value, literal=literal)}.", *advice
    )


def absent(names: Sequence[str | None], verb: str = "select", noun: str = "column") -> RError:
    shown = plural(noun.title(), names, "`")
    if len(names) > 5:
        shown = f"{noun.title()}s {''.join(f'`{name}`, ' for name in names[:5])}etc."
    return RError(f"Can't {verb} {noun}s that don't exist.\n✖ {shown} {_do_not(names)} exist.")


def past_the_end(
    places: Sequence[object], count: int, verb: str = "select", noun: str = "column"
) -> RError:
    shown = [*places[:3], "…", *places[-2:]] if len(places) > 5 else places
    return RError(
        f"Can't {verb} {noun}s past the end.\nℹ {plural('Location', shown)} {_do_not(places)} "
        f"exist.\nℹ There {'is' if count == 1 else 'are'} only {counted(count, noun)}."
    )


def _do_not(items: Sequence[object]) -> str:
    return "don't" if len(items) > 1 else "doesn't"


def repeated_names(names: Sequence[str]) -> RError:
    places: dict[str, list[int]] = {}
    for place, name in enumerate(names, 1):
        places.setdefault(name, []).append(place)
    lines = [f'  * "{name}" at locations {listed(at)}.' for name, at in places.items() if at[1:]]
    return RError("\n".join(["Names must be unique.", "✖ These names are duplicated:", *lines]))
