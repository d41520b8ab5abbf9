"""``strwrap`` and ``abbreviate``."""

from rformula.printing.wording import abbreviation, distinct_abbreviations, wrap_lines
from rformula.runtime.binding import Unsupported, r_function
from rformula.values import Character, Context, List, Vector, warn


@r_function("strwrap")
def strwrap(
    ctx: Context,
    x: Character,
    width: float | None = None,
    indent: int = 0,
    exdent: int = 0,
    prefix: str = "",
    simplify: bool = True,
    initial: str | None = None,
) -> Vector:
    width = 0.9 * ctx.option("width") if width is None else width
    blocks = [
        wrap_lines(
            "NA" if text is None else text,
            width,
            indent,
            exdent,
            prefix,
            None if place else initial,
        )
        for place, text in enumerate(x.data)
    ]
    if simplify:
        return Character.of([line for lines in blocks for line in lines])
    return List.of(map(Character.of, blocks))


@r_function("abbreviate")
def abbreviate(
    names_arg: Character,
    minlength: int = 4,
    use_classes: Unsupported = None,
    dot: bool = False,
    strict: bool = False,
    method: Unsupported = None,
    named: bool = True,
) -> Character:
    texts = [text and text.strip(" ") for text in names_arg.data]
    present = [text for text in texts if text is not None]
    if any(len(text) > minlength and not text.isascii() for text in present):
        warn("abbreviate used with non-ASCII chars")
    if strict:
        short = {text: abbreviation(text, minlength) for text in present}
    else:
        short = distinct_abbreviations(present, minlength)
    results = [text and short[text] + "." * (dot and short[text] != text) for text in texts]
    return Character.of(results, texts if named else None)
