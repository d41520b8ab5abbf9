"""Details of a picture that we do not draw. They get a note, as a refusal would stop the script."""

from rformula.runtime.binding import Interpreter


def not_followed(
    ctx: Interpreter, /, *names: str, function: object = None, **given: object
) -> None:
    """Name these arguments, and those of the running function's own that are not None."""
    function = function or ctx.site.name.removesuffix(".default")
    parameters = ctx.site.function.binding.parameters  # type: ignore[attr-defined]
    in_r = {parameter.python_name: parameter.name for parameter in parameters}
    for name in (*names, *(in_r.get(x) or x for x, value in given.items() if value is not None)):
        ctx.note(f"rformula's {function}() does not follow '{name}'")
