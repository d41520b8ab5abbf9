"""Loading packaged data sets by name."""

import textwrap

import numpy as np

from rformula.packages.utils.help import show_aside, written_name
from rformula.runtime import registry
from rformula.runtime.binding import Interpreter, LazyDots, r_function
from rformula.runtime.datasets import dataset_objects
from rformula.values import (
    Character,
    Environment,
    List,
    RValue,
    from_array,
)


@r_function("data", visibility="invisible", rename={"names": "list"}, lacks=("lib.loc",))
def data(
    interpreter: Interpreter,
    dots: LazyDots,
    names: list[str] | None = None,
    package: list[str] | None = None,
    verbose: bool = False,
    envir: Environment | None = None,
    overwrite: bool = True,
) -> RValue:
    """Copy data sets into the global environment."""
    del verbose  # only adds messages about R's files
    wanted = [*map(written_name, dots), *(names or ())]
    attached = [env.name.removeprefix("package:") for env in interpreter.search_path.attached()]
    if not wanted:
        return _listing(interpreter, package or attached)
    env = envir or interpreter.global_env
    for name in wanted:
        if not overwrite and name in env.bindings:
            interpreter.warn(f"an object named ‘{name}’ already exists and will not be overwritten")
        elif not any(_load(place, name, env) for place in package or attached):
            interpreter.warn(f"data set ‘{name}’ not found")
    return Character.of(wanted)


def _listing(interpreter: Interpreter, packages: list[str]) -> List:
    rows = []
    for package in packages:
        exports = registry.packages().get(package, {}).values()
        if names := [export.name for export in exports if export.kind == "dataset"]:
            listed = textwrap.fill(", ".join(names), 78)
            show_aside(interpreter, f"Data sets in package ‘{package}’:\n{listed}\n")
            rows += [(package, name) for name in names]
    table = np.array(rows, object).reshape(-1, 2)
    return List.named({"results": from_array(table, None, ["Package", "Item"])})


def _load(package: str, name: str, env: Environment) -> bool:
    exports = registry.packages().get(package, {})
    found = [exports.get(member) for member in dataset_objects(package, name)]
    datasets = [export for export in found if export and export.kind == "dataset"]
    for export in datasets:
        env.set(export.name, export.load())
    return bool(datasets)
