"""Where a stored class lives now, for files that name it by an earlier module."""

_MOVED_MODULES = {
    "models.knn": "models.neighbours.knn",
    "models.knn3": "models.neighbours.knn3",
    "models.least_squares": "models.linear.least_squares",
    "models.m_estimation": "models.linear.m_estimation",
    "models.ordinal": "models.linear.ordinal",
    "models.ridge": "models.linear.ridge",
    "values.householder": "values.matrices.householder",
    "values.tibbles": "values.frames.tibbles",
}
_MOVED_CLASSES: dict[str, str] = {
    "packages.GGally.Matrix": "packages.GGally.pairs.Matrix",
    "plots.ggplot.scene.Axis": "plots.ggplot.axes.Axis",
}


def present_place(module: str, name: str) -> tuple[str, str]:
    module = module.removeprefix("rformula.")
    place = _MOVED_CLASSES.get(f"{module}.{name}", f"{_MOVED_MODULES.get(module, module)}.{name}")
    module, _, name = place.rpartition(".")
    return f"rformula.{module}", name
