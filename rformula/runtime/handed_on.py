"""Arguments in ``...`` that R's function hands on to another, which matches them in its turn."""

from collections.abc import Sequence

from rformula.runtime.arguments import Dots
from rformula.runtime.matching import match_arguments
from rformula.values import RValue


def matched(formals: Sequence[str], dots: Dots) -> tuple[dict[str, RValue], Dots]:
    """Those that R's rules give to these formals, under their full names, and the rest."""
    sources, extra = match_arguments([*formals, "..."], dots.names)
    pairs = zip(formals, sources, strict=False)
    found = {name: dots.values[place] for name, place in pairs if place is not None}
    return found, Dots([dots.values[p] for p in extra], tuple(dots.names[p] for p in extra))


def matched_by_name(formals: Sequence[str], dots: Dots) -> tuple[dict[str, RValue], Dots]:
    """The same where unnamed arguments are meant for other formals."""
    found, rest = matched(formals, Dots([*dots.named.values()], (*dots.named,)))
    return found, Dots([*dots.unnamed, *rest], (*[None] * len(dots.unnamed), *rest.names))
