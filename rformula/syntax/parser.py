"""R text to trees."""

import functools
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import lark
from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken

from rformula.cache import cache_folder
from rformula.syntax.literals import CONSTANTS
from rformula.syntax.tokens import significant_tokens
from rformula.syntax.tree_builder import TreeBuilder, current_source
from rformula.values import Call, Pairlist, RError, RValue
from rformula.values.errors import Position, RSyntaxError, Source

MAX_NESTING = 10_000
"""Walking a much deeper tree would overflow the C stack."""
_PENDING_PER_LEVEL = 6  # the most that the parser holds for one level, as in `if (a) b else`

_TOKEN_WORDS = {
    "$END": "end of input",
    "NAME": "symbol",
    "BACKTICKED": "symbol",
    "STRING": "string constant",
    "RAW_STRING": "string constant",
    "NUMBER": "numeric constant",
    "LEFT_ASSIGN": "assignment",
    "SPECIAL": "SPECIAL",
    "PLACEHOLDER": "input",
}


class Statement(NamedTuple):
    """A top-level expression and where it starts."""

    expr: RValue
    position: Position


def parse(text: str, name: str = "<text>") -> list[RValue]:
    return [statement.expr for statement in statements(text, name)]


def parse_expression(text: str) -> RValue:
    """Text that holds exactly one expression."""
    found = parse(text)
    if len(found) != 1:
        raise RSyntaxError(f"expected one expression, found {len(found)} in {text!r}")
    return found[0]


def statements(text: str, name: str = "<text>") -> Iterator[Statement]:
    """Parse one expression at a time, so that those before a syntax error can run, as in R."""
    source = Source(name, text.replace("\r\n", "\n"))
    parser = _parser()
    lexing: Any = parser.parse_interactive(source.text)
    tokens = significant_tokens(lexing.lexer_thread.lex(lexing.parser_state))
    while True:
        current_source.set(source)
        try:
            statement = _next_statement(parser, tokens, source)
        except UnexpectedCharacters as problem:
            raise _character_error(problem, source) from None
        except UnexpectedToken as problem:
            raise _token_error(problem.token, source) from None
        if statement is None:
            return
        yield statement


def _next_statement(
    parser: Lark, tokens: Iterator[tuple[Token, bool]], source: Source
) -> Statement | None:
    state: Any = parser.parse_interactive("").parser_state
    first = None
    end, count = Token("$END", ""), 0
    for token, ends_statement in tokens:
        if ends_statement and first is not None:
            end = Token.new_borrow_pos("$END", token.value, token)
            break
        if not (ends_statement and token == "\n"):
            first = first or token
            state.feed_token(token)
            count += 1
            is_due = count % (4 * MAX_NESTING) == 0  # so that a long chain need not be read whole
            if len(state.state_stack) > _PENDING_PER_LEVEL * MAX_NESTING or (
                is_due and any(map(_is_too_deep, state.value_stack))
            ):
                raise _nesting_error(token, source)
    if first is None:
        return None
    expr = state.feed_token(end, True)
    if count > MAX_NESTING and _is_too_deep(expr):
        raise _nesting_error(first, source)
    return Statement(expr, Position(source, first.line or 1, first.column or 1))


def _is_too_deep(expr: object) -> bool:
    level = [expr]
    for _ in range(MAX_NESTING):
        calls = [part for x in level if isinstance(x, Call) for part in (x.function, *x.args)]
        level = calls + [part for x in level if isinstance(x, Pairlist) for part in x.data]
        if not level:
            return False
    return True


def _nesting_error(token: Token, source: Source) -> RError:
    return RError(
        f"the expression is nested more than {MAX_NESTING} deep",
        hint="Each operator in a chain such as a + b + c counts as a level.",
        position=Position(source, token.line or 1, token.column or 1),
    )


def _character_error(problem: UnexpectedCharacters, source: Source) -> RSyntaxError:
    unclosed = problem.char in "\"'`"
    error = RSyntaxError(
        "unexpected INCOMPLETE_STRING" if unclosed else "unexpected input",
        position=Position(source, problem.line, problem.column),
    )
    error.incomplete = unclosed
    return error


def _token_error(token: Token, source: Source) -> RSyntaxError:
    if token.line is None:
        lines = source.text.rstrip().split("\n")
        position = Position(source, len(lines), len(lines[-1]) + 1)
    else:
        position = Position(source, token.line, token.column or 1)
    if token in ("\n", ";"):
        what = "';'" if token == ";" else "end of line"
    else:
        what = "numeric constant" if token in CONSTANTS else _TOKEN_WORDS.get(token.type, "")
    error = RSyntaxError(f"unexpected {what or repr(token.value)}", position=position)
    error.incomplete = token.line is None
    return error


@functools.cache
def _parser() -> Lark:
    package = Path(__file__).parent.parent
    # A wheel holds the grammar inside the package; a checkout holds it beside the package.
    root = package if (package / "grammar").is_dir() else package.parent
    version = f"{lark.__version__}-py{sys.version_info.major}.{sys.version_info.minor}"
    return Lark(
        (root / "grammar" / "r.lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer="basic",
        maybe_placeholders=False,
        transformer=TreeBuilder(),
        cache=str(cache_folder() / f"parser-{version}"),
    )
