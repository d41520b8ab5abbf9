"""Whether a layer lies on its side, as horizontal bars do."""

import numpy as np

from rformula.plots.ggplot.table import Table, is_constant, split


def is_flipped(rule: str, table: Table, discrete: set[str], given: str | None) -> bool:
    """``discrete`` holds the axes with levels. The rules are:

    given      only if the user says so
    single     the one axis that is mapped is the main one
    across     the one axis that is mapped holds the values, as in a box plot
    range      the axis with a minimum and maximum holds the values
    discrete   the discrete axis is the main one
    """
    if not rule or given in ("x", "y") or rule == "given":
        return bool(rule) and given == "y"
    has_x, has_y = "x" in table, "y" in table
    if rule == "range":
        across, up = ({f"{axis}min", f"{axis}max"} & set(table) for axis in "xy")
        if bool(across) != bool(up):
            return bool(across)
    if has_x != has_y:
        return has_x if rule == "across" else has_y
    if len(discrete) == 1:
        return discrete == {"y"}
    if rule == "across" and has_x and not discrete:
        groups = list(split(table, "group"))
        fixed_x, fixed_y = (np.all([is_constant(g[axis]) for g in groups]) for axis in "xy")
        return bool(fixed_y and not fixed_x)
    return False
