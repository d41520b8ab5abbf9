"""Details of a picture that we do not draw. They get a note, as a refusal would stop the script."""

from rformula.runtime.binding import Interpreter


def not_followed(ctx: Interpreter, **given: object) -> None:
    """Name those of the running function's arguments that are not None."""
    parameters = ctx.site.function.binding.parameters  # type: ignore[attr-defined]
    names = {parameter.python_name: parameter.name for parameter in parameters}
    for name, value in given.items():
        if value is not None:
            ctx.note(f"rformula's {ctx.site.name}() does not follow '{names.get(name) or name}'")
