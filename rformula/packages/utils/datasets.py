"""Loading packaged data sets by name."""

from rformula.runtime import registry
from rformula.runtime.binding import Interpreter, LazyDots, r_function
from rformula.values import Character, Environment, RError, Symbol, UnsupportedError, as_character


@r_function(
    "data", visibility="invisible", rename={"names": "list"}, lacks=("lib.loc", "overwrite")
)
def data(
    interpreter: Interpreter,
    dots: LazyDots,
    names: list[str] | None = None,
    package: list[str] | None = None,
    envir: Environment | None = None,
) -> Character:
    """Copy data sets into the global environment."""
    if not all(isinstance(promise.expr, Symbol | Character) for promise in dots):
        raise RError("... must contain names or character strings")
    wanted = [*(as_character(promise.expr).data[0] for promise in dots), *(names or ())]
    if not wanted:
        raise UnsupportedError("rformula's data() does not list data sets")
    attached = [env.name.removeprefix("package:") for env in interpreter.search_path.attached()]
    for name in wanted:
        exports = (registry.packages().get(p, {}).get(name) for p in package or attached)
        found = next((export for export in exports if export and export.kind == "dataset"), None)
        if found is None:
            interpreter.warn(f"data set ‘{name}’ not found")
        else:
            (envir or interpreter.global_env).set(name, found.load())
    return Character.of(wanted)
