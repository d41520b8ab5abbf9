"""Names, strings and numbers as they are spelled in R text, in both directions."""

import math
import re

from rformula.values import NA_REAL, Character, Complex, Double, Integer, Logical, RValue
from rformula.values.text.number_text import parse_number
from rformula.values.vectors import MAX_INTEGER

CONSTANTS: dict[str, RValue] = {
    "TRUE": Logical.of([True]),
    "FALSE": Logical.of([False]),
    "NA": Logical.missing(),
    "NA_integer_": Integer.missing(),
    "NA_real_": Double.of([NA_REAL]),
    "NA_character_": Character.missing(),
    "NA_complex_": Complex.missing(),
    "Inf": Double.of([math.inf]),
    "NaN": Double.of([math.nan]),
}
RESERVED_WORDS = frozenset(
    {"if", "else", "for", "in", "while", "repeat", "break", "next", "function", "NULL", *CONSTANTS}
)

_NAME = re.compile(r"(?:[^\W\d_]|\.(?!\d))[\w.]*")
_LETTER_ESCAPES = dict(zip("abfnrtv\\", "\a\b\f\n\r\t\v\\", strict=True))
_ESCAPED = {character: "\\" + letter for letter, character in _LETTER_ESCAPES.items()}
_HEX = "[0-9a-fA-F]"
_ESCAPE = re.compile(
    rf"((?:\\x{_HEX}{{1,2}}|\\[0-7]{{1,3}})+)"
    rf"|\\(?:u({_HEX}{{1,4}})|U({_HEX}{{1,8}})|[uU]\{{({_HEX}{{1,8}})\}})"
    r"|\\(.)",
    re.DOTALL,
)


def read_number(text: str) -> RValue:
    number = parse_number(text.rstrip("Li")) or 0.0
    if text.endswith("i"):
        return Complex.of([complex(0, number)])
    if text.endswith("L") and number <= MAX_INTEGER and number.is_integer():
        return Integer.of([int(number)])
    return Double.of([number])


def read_quoted(text: str) -> str:
    """The content of a string, raw string or backticked name. ValueError names a bad escape."""
    if text[0] in "rR":
        margin = len(text) - len(text[2:].lstrip("-"))
        return text[margin + 1 : -margin]
    content = _ESCAPE.sub(_unescape, text[1:-1])
    if "\0" in content:
        raise ValueError("nul character not allowed")
    return content


def _unescape(found: re.Match[str]) -> str:
    if found[1]:
        codes = [int(c[1:], 16) if c[0] == "x" else int(c, 8) for c in found[1].split("\\")[1:]]
        return bytes(code % 256 for code in codes).decode("utf-8", "surrogateescape")
    if digits := found[2] or found[3] or found[4]:
        return chr(int(digits, 16))
    letter = found[5]
    if letter in "\"'` \n":
        return letter
    if letter in "xuU":
        raise ValueError(f"'\\{letter}' used without hex digits in character string")
    if letter not in _LETTER_ESCAPES:
        raise ValueError(f"'\\{letter}' is an unrecognized escape in character string")
    return _LETTER_ESCAPES[letter]


def escape(text: str, quote: str = "") -> str:
    """The text as ``print`` shows it, between ``quote`` marks if one is given."""
    if not text.isprintable() or "\\" in text:
        text = "".join(map(_escape_character, text))
    return quote + text.replace(quote, "\\" + quote) + quote if quote else text


def _escape_character(character: str) -> str:
    code = ord(character)
    if character in _ESCAPED:
        return _ESCAPED[character]
    if character.isprintable() or character in "\xa0\xad\u200b\u200d\ufeff":
        return character
    if 0xDC80 <= code <= 0xDCFF:  # a byte that is not UTF-8
        return f"\\x{code - 0xDC00:02x}"
    if code < 0x80:
        return f"\\{code:03o}"
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{{{code:06x}}}"


def is_syntactic(name: str) -> bool:
    return _NAME.fullmatch(name) is not None and name not in RESERVED_WORDS


def backticked(name: str) -> str:
    """The name as it must be written in R text."""
    return name if not name or is_syntactic(name) else escape(name, "`")
