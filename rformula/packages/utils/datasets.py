"""Loading packaged data sets by name."""

from rformula.runtime import registry
from rformula.runtime.binding import Interpreter, LazyDots, r_function
from rformula.runtime.datasets import dataset_objects
from rformula.values import Character, Environment, RError, Symbol, UnsupportedError, as_character


@r_function("data", visibility="invisible", rename={"names": "list"}, lacks=("lib.loc",))
def data(
    interpreter: Interpreter,
    dots: LazyDots,
    names: list[str] | None = None,
    package: list[str] | None = None,
    verbose: bool = False,
    envir: Environment | None = None,
    overwrite: bool = True,
) -> Character:
    """Copy data sets into the global environment."""
    del verbose  # only adds messages about R's files
    if not all(isinstance(promise.expr, Symbol | Character) for promise in dots):
        raise RError("... must contain names or character strings")
    wanted = [*(as_character(promise.expr).data[0] for promise in dots), *(names or ())]
    if not wanted:
        raise UnsupportedError("rformula's data() does not list data sets")
    attached = [env.name.removeprefix("package:") for env in interpreter.search_path.attached()]
    env = envir or interpreter.global_env
    for name in wanted:
        if not overwrite and name in env.bindings:
            interpreter.warn(f"an object named ‘{name}’ already exists and will not be overwritten")
        elif not any(_load(place, name, env) for place in package or attached):
            interpreter.warn(f"data set ‘{name}’ not found")
    return Character.of(wanted)


def _load(package: str, name: str, env: Environment) -> bool:
    exports = registry.packages().get(package, {})
    found = [exports.get(member) for member in dataset_objects(package, name)]
    datasets = [export for export in found if export and export.kind == "dataset"]
    for export in datasets:
        env.set(export.name, export.load())
    return bool(datasets)
