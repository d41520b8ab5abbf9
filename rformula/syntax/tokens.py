"""Which newlines end an expression.

A newline is ignored inside parentheses and square brackets, after an operator, and after the
header of ``if``, ``for``, ``while`` or ``function``. Inside braces it is also ignored before
``else``; at top level it is not, which is why ``else`` cannot start a line there.
"""

from collections.abc import Iterable, Iterator

from lark import Token

_HEADED = frozenset({"IF", "FOR", "WHILE", "FUNCTION", "LAMBDA"})
_OPENERS = {"LPAR": "(", "LSQB": "[", "LLSQB": "[[", "LBRACE": "{"}
_CLOSERS = frozenset({"_RPAR", "_RSQB", "_RBRACE"})
_HEADER = "h"
_WANTS_MORE = _HEADED | {
    "REPEAT", "_ELSE", "LEFT_ASSIGN", "RIGHT_ASSIGN", "NAMESPACE", "PIPE", "POWER", "COMPARE",
    "SPECIAL", "OR", "AND", "SIGN", "TIMES", "MEMBER", "EQUALS", "QUESTION", "TILDE", "NOT",
    "COLON", "END_OF_HEADER",
}  # fmt: skip


def significant_tokens(tokens: Iterable[Token]) -> Iterator[tuple[Token, bool]]:
    """Each token that the grammar should see, and whether it ends a top-level expression."""
    brackets: list[str] = []
    previous = ""
    held_newline: Token | None = None
    for token in tokens:
        kind = token.type
        if token == "\n" and kind == "_SEMICOLON":
            if previous in _WANTS_MORE or (brackets and brackets[-1] != "{"):
                continue
            if brackets:
                held_newline = held_newline or token
                continue
        if held_newline is not None and kind != "_ELSE":
            yield held_newline, False
        held_newline = None
        yield token, kind == "_SEMICOLON" and not brackets
        if kind in _OPENERS:
            brackets.extend(_HEADER if previous in _HEADED else _OPENERS[kind])
        elif kind in _CLOSERS and brackets and brackets.pop() == _HEADER:
            kind = "END_OF_HEADER"
        previous = kind
