"""Strings as code points and bytes. All text is held as Unicode."""

import contextlib
from typing import Literal

import numpy as np

from rformula.files.storage import codec_name, encode
from rformula.runtime.binding import r_function, unsupported_argument
from rformula.runtime.conversion import first_of
from rformula.values import Character, Integer, Logical, Raw, RError, RValue
from rformula.values.text.string_vectors import map_strings


@r_function("utf8ToInt")
def utf8_to_int(x: RValue) -> Integer:
    if not isinstance(x, Character) or len(x) != 1:
        raise RError("argument should be a character vector of length 1")
    return Integer.missing() if x.data[0] is None else Integer.of(map(ord, x.data[0]))


@r_function("intToUtf8")
def int_to_utf8(x: Integer, multiple: bool = False) -> Character:
    letters = [
        None if code is None or not 0 <= code <= 0x10FFFF or 0xD800 <= code <= 0xDFFF
        else chr(code) * bool(code)
        for code in x.to_list()
    ]  # fmt: skip
    return Character.of(
        letters if multiple else [None if None in letters else "".join(filter(None, letters))]
    )


@r_function("charToRaw")
def char_to_raw(x: str) -> Raw:
    return Raw(np.frombuffer(encode(x), np.uint8).copy())


@r_function("rawToChar")
def raw_to_char(x: Raw, multiple: bool = False) -> Character:
    data = x.data.tobytes()
    pieces = [bytes([byte]) for byte in data] if multiple else [data]
    if b"\0" in data.rstrip(b"\0") and not multiple:
        raise RError("embedded nul in string")
    return Character.of([piece.rstrip(b"\0").decode(errors="surrogateescape") for piece in pieces])


@r_function("enc2utf8", "enc2native")
def enc2utf8(x: Character) -> Character:
    return x


def _is_valid(text: str | None) -> bool:
    return not any("\udc80" <= letter <= "\udcff" for letter in text or "")


@r_function("validUTF8")
def valid_utf8(x: Character) -> Logical:
    return Logical.of(map(_is_valid, x.data))


@r_function("Encoding")
def encoding(x: Character) -> Character:
    plain = [not text or text.isascii() or not _is_valid(text) for text in x.data]
    return Character.of(["unknown" if is_plain else "UTF-8" for is_plain in plain])


@r_function("Encoding<-")
def set_encoding(x: Character, value: Literal["UTF-8", "latin1", "unknown"]) -> Character:
    return iconv(x, "latin1", "UTF-8") if value == "latin1" else x


@r_function("iconv")
def iconv(x: Character, from_: str = "", to: str = "", sub: Character | None = None) -> Character:
    """NA for text that the target cannot hold, unless ``sub`` stands in for each byte at fault."""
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
        if stand_in == "byte":
            return "".join(f"<{byte:02x}>" for byte in data)
        return None if stand_in is None else str(stand_in) * len(data)

    def convert(text: str) -> str | None:
        letters = list(map(converted, encode(text).decode(source, "surrogateescape")))
        return None if None in letters else "".join(filter(None, letters))

    return map_strings(x, convert, x.attributes)
