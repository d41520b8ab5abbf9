"""The text helpers of R's tools package."""

import re

from rformula.printing.wording import title_case
from rformula.runtime.binding import r_function
from rformula.values import Character, Context, Logical, RValue
from rformula.values.text.string_vectors import as_text, map_strings, require_text

_EXTENSION = re.compile(r"\.([^\W_]+)\Z")


@r_function("toTitleCase")
def to_title_case(text: RValue) -> Character:
    return map_strings(require_text(text, "'text' must be a character vector"), title_case)


@r_function("file_ext")
def file_ext(x: Character) -> RValue:
    if x.is_na().all():
        return Logical.missing(len(x))
    return map_strings(x, lambda name: "".join(_EXTENSION.findall(name)))


@r_function("file_path_sans_ext")
def file_path_sans_ext(ctx: Context, x: RValue, compression: bool = False) -> Character:
    def stem(name: str) -> str:
        name = re.sub(r"\.(gz|bz2|xz)\Z", "", name) if compression else name
        return re.sub(r"(?<=[^.])" + _EXTENSION.pattern, "", name)

    x = as_text(ctx, x)
    return map_strings(x, stem, x.attributes)
