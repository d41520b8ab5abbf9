"""Small conversions of text: wildcards, URLs and captured groups."""

import re
import time
import urllib.parse

from rformula.runtime.binding import r_function
from rformula.values import (
    Character,
    Context,
    List,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_list,
)
from rformula.values.attributes import class_of
from rformula.values.frames import make_frame
from rformula.values.text.string_vectors import require_text, single_text

_RESERVED = "][!$&'()*+,;=:/?@#"


@r_function("glob2rx")
def wildcard_pattern(
    pattern: Character, trim_head: bool = False, trim_tail: bool = True
) -> Character:
    """A wildcard pattern such as *.csv as a regular expression."""

    def converted(wildcard: str) -> str:
        text = re.sub(r"[.([{]", r"\\\g<0>", wildcard).replace("*", ".*").replace("?", ".")
        text = f"^{text}$".removesuffix(".*$" if trim_tail else "")
        return text.removeprefix("^.*" if trim_head else "")

    return Character.of([converted("NA" if text is None else text) for text in pattern.data])


@r_function("URLencode")
def encode_url(URL: RValue, reserved: bool = False, repeated: bool = False) -> Character:
    """Write the characters that a URL cannot hold as %20 and so on."""

    def encoded(text: str) -> str:
        if not repeated and re.search("%[0-9A-Fa-f]{2}", text):
            return text
        return urllib.parse.quote(text, "" if reserved else _RESERVED, errors="surrogateescape")

    return Character.of(map(encoded, _urls(URL, "non-character argument")))


@r_function("URLdecode")
def decode_url(URL: RValue) -> Character:
    texts = _urls(URL, "argument must be a character vector of length 1")
    return Character.of(map(urllib.parse.unquote, texts))


def _urls(urls: RValue, complaint: str) -> list[str]:
    texts = require_text(urls, complaint).data if len(urls) else ()
    return ["NA" if text is None else text for text in texts]


@r_function("strcapture")
def capture_groups(
    ctx: Context,
    pattern: RValue,
    x: Character,
    proto: RValue,
    perl: bool = False,
    useBytes: bool = False,
) -> List:
    """A frame of the groups that a pattern captures, with the names and types of ``proto``."""
    if not isinstance(proto, List):
        raise UnsupportedError("rformula's strcapture() takes a data frame or list as 'proto'")
    found = ctx.call("regexec", single_text(pattern, "pattern"), x, perl=perl, useBytes=useBytes)
    rows = [as_character(row).to_list() for row in as_list(ctx.call("regmatches", x, found)).data]
    if any(row and len(row) != len(proto) + 1 for row in rows):
        raise RError("The number of captures in 'pattern' != 'length(proto)'")
    columns = []
    for place, (name, model) in enumerate(proto.items(), 1):
        texts = Character.of([row[place] if row else None for row in rows])
        columns.append((name, ctx.call(f"as.{class_of(model)[0]}", texts)))
    return make_frame(columns)


@r_function("timestamp", visibility="invisible")
def timestamp(
    ctx: Context,
    stamp: Character | None = None,
    prefix: str = "##------ ",
    suffix: str = " ------##",
    quiet: bool = False,
) -> RValue:
    """Print a comment with the date and time."""
    lines = ctx.call("paste0", prefix, stamp or time.asctime(), suffix)
    if not quiet:
        ctx.call("writeLines", lines)
    return lines
