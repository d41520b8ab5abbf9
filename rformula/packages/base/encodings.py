"""Strings as code points and bytes. All text is held as Unicode."""

import contextlib

import numpy as np

from rformula.files.storage import codec_name, encode
from rformula.runtime.binding import r_function, unsupported_argument
from rformula.runtime.conversion import first_of
from rformula.values import (
    Character,
    Context,
    Integer,
    List,
    Logical,
    Raw,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_integer,
    warn,
)
from rformula.values.text.string_vectors import as_text, map_strings, require_text


def _first_string(x: RValue) -> str | None:
    if not isinstance(x, Character) or not len(x):
        raise RError("argument must be a character vector of length 1")
    if len(x) > 1:
        warn(
            "argument should be a character vector of length 1\n"
            "all but the first element will be ignored"
        )
    first: str | None = x.data[0]
    return first


@r_function("utf8ToInt")
def utf8_to_int(x: RValue) -> Integer:
    text = _first_string(x)
    return Integer.missing() if text is None else Integer.of(map(ord, text))


@r_function("intToUtf8")
def int_to_utf8(x: Vector, multiple: bool = False) -> Character:
    if x.inherits("factor"):
        raise RError("argument 'x' must be an integer vector")
    letters = [
        None if code is None or not 0 <= code <= 0x10FFFF or 0xD800 <= code <= 0xDFFF
        else chr(code) * bool(code)
        for code in as_integer(x).to_list()
    ]  # fmt: skip
    return Character.of(
        letters if multiple else [None if None in letters else "".join(filter(None, letters))]
    )


@r_function("charToRaw")
def char_to_raw(x: RValue) -> Raw:
    text = _first_string(x)
    return Raw(np.frombuffer(encode("NA" if text is None else text), np.uint8).copy())


@r_function("rawToChar")
def raw_to_char(x: RValue, multiple: bool = False) -> Character:
    if not isinstance(x, Raw):
        raise RError("argument 'x' must be a raw vector")
    data = x.data.tobytes()
    pieces = [bytes([byte]) for byte in data] if multiple else [data]
    if b"\0" in data.rstrip(b"\0") and not multiple:
        raise RError("embedded nul in string")
    return Character.of([piece.rstrip(b"\0").decode(errors="surrogateescape") for piece in pieces])


@r_function("enc2utf8", "enc2native")
def enc2utf8(x: RValue) -> Character:
    return require_text(x, "argument is not a character vector")


def is_valid(text: str | None) -> bool:
    return not any("\udc80" <= letter <= "\udcff" for letter in text or "")


@r_function("validUTF8", "validEnc")
def valid_utf8(x: RValue) -> Logical:
    return Logical.of(map(is_valid, require_text(x, "invalid 'x' argument").data))


@r_function("Encoding")
def encoding(x: RValue) -> Character:
    x = require_text(x, "a character vector argument expected")
    plain = [not text or text.isascii() or not is_valid(text) for text in x.data]
    return Character.of(["unknown" if is_plain else "UTF-8" for is_plain in plain])


@r_function("Encoding<-")
def set_encoding(ctx: Context, x: RValue, value: list[str]) -> Character:
    x = require_text(x, "a character vector argument expected")
    if not value:
        raise RError("'value' must be of positive length")
    if "bytes" in value or ("latin1" in value and len(set(value)) > 1):
        raise unsupported_argument("Encoding<-", "value", "bytes" if "bytes" in value else value)
    return iconv(ctx, x, "latin1", "UTF-8") if "latin1" in value else x


@r_function("iconv")
def iconv(
    ctx: Context, x: RValue, from_: str = "", to: str = "", sub: Character | None = None
) -> Character:
    """NA for text that the target cannot hold, unless ``sub`` stands in for each byte at fault."""
    if isinstance(x, List):
        raise UnsupportedError("rformula's iconv() takes no list as 'x'")
    x = as_text(ctx, x)
    target, _, option = to.partition("//")
    source, target = codec_name(from_), codec_name(target)
    stand_in = "" if option == "IGNORE" else None if sub is None else first_of(sub, "sub")
    if option == "TRANSLIT":  # its result depends on the system that R runs on
        raise unsupported_argument("iconv", "to", to)

    def converted(letter: str) -> str | None:
        with contextlib.suppress(UnicodeError):
            letter.encode(target)
            return letter
        data = letter.encode(source, "surrogateescape")
        if stand_in == "Unicode":
            return f"<U+{ord(letter):04X}>"
        if stand_in == "c99":
            return f"\\u{ord(letter):04x}" if letter <= "\uffff" else f"\\U{ord(letter):08x}"
        if stand_in == "byte":
            return "".join(f"<{byte:02x}>" for byte in data)
        return None if stand_in is None else str(stand_in) * len(data)

    def convert(text: str) -> str | None:
        letters = list(map(converted, encode(text).decode(source, "surrogateescape")))
        return None if None in letters else "".join(filter(None, letters))

    return map_strings(x, convert, x.attributes)
