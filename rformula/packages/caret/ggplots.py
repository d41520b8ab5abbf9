"""caret's plots that are ggplot objects."""

import numpy as np

from rformula.packages.caret.plots import tuning_profile
from rformula.packages.ggplot2.assembly import own_layer, plot_of
from rformula.printing.reports.caret.comparison import most_important
from rformula.runtime.binding import Unsupported, r_function, unsupported_argument
from rformula.values import Context, List, RValue, as_double
from rformula.values.factors import make_factor
from rformula.values.frames import column_names, row_count, row_labels
from rformula.values.list_fields import Fields


@r_function("ggplot.train")
def tuning_ggplot(
    ctx: Context,
    data: List,
    mapping: Unsupported = None,
    metric: str | None = None,
    plotType: str = "scatter",
    output: Unsupported = None,
    nameInStrip: bool = False,
    highlight: bool = False,
) -> RValue:
    """The resampled score of each candidate; `highlight` marks the chosen one."""
    del nameInStrip  # one parameter needs no strips
    if plotType != "scatter":
        raise unsupported_argument("ggplot", "plotType", plotType)
    columns, across, up = tuning_profile(Fields(data), metric)
    parameter, score = columns
    parts = [ctx.call("geom_point"), ctx.call("geom_line"), ctx.call("labs", x=across, y=up)]
    if highlight:
        x, y = (as_double(column).data for column in columns.values())
        is_best = x == as_double(Fields(Fields(data)["bestTune"])[parameter]).data[0]
        best = {"x": x[is_best], "y": y[is_best]}
        parts.append(own_layer(ctx, "geom_point", best, shape=5, size=4))
    return plot_of(ctx, columns, parts, x=parameter, y=score)


@r_function("ggplot.varImp.train")
def importance_ggplot(
    ctx: Context, data: List, mapping: Unsupported = None, top: int | None = None
) -> RValue:
    """Bars, in a panel for each class if the importances are by class."""
    table = Fields(data)["importance"]
    table = most_important(ctx, table, top or row_count(table))
    names = row_labels(table).to_list()
    classes, rows = np.indices((len(table), len(names))).reshape(2, -1)
    columns = {
        "Feature": make_factor(len(names) - 1 - rows, names[::-1]),
        "Importance": np.concatenate([as_double(column).data for column in table.data]),
        "Class": make_factor(classes, column_names(table)),
    }
    parts = [ctx.call("geom_col"), ctx.call("coord_flip")]
    parts += [ctx.call("facet_wrap", "Class")] * (len(table) > 1)
    return plot_of(ctx, columns, parts, x="Feature", y="Importance")
