"""pacman's way of attaching several packages."""

from rformula.packages.base.libraries import attach_package, package_name
from rformula.runtime.binding import Interpreter, LazyDots, r_function
from rformula.values import Logical, as_character


@r_function("p_load", visibility="invisible")
def p_load(
    ctx: Interpreter,
    dots: LazyDots,
    char: list[str] | None = None,
    install: bool = True,
    update: bool = False,
    character_only: bool = False,
) -> Logical:
    """``library`` for each package."""
    del install, update  # they are built in
    if char is not None:
        names = char
    elif character_only:
        names = [name for given in dots for name in as_character(given.force()).data]
    else:
        names = [package_name(given, False) for given in dots]
    return Logical.of([attach_package(ctx, name) for name in names], names)
