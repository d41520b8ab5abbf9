"""The titles of a plot, its axes and its legends."""

from collections.abc import Iterable

from rformula.plots.ggplot.mappings import label_of
from rformula.plots.ggplot.spec import Layer, Mappings, Plot
from rformula.plots.labels import labels_of
from rformula.plots.page import Label
from rformula.tidy.lambdas import as_function
from rformula.values import NULL, Call, Character, Context, Function, Logical, RValue, Symbol

_IMPLIED = {"function": {"x": "x"}, "bindot": {"y": "count"}}


def plot_titles(
    ctx: Context, plot: Plot, layers: Iterable[tuple[Layer, Mappings]]
) -> dict[str, RValue]:
    """The first layer to map a variable names it; failing that, the last constant or default."""
    mapped: dict[str, str] = {}
    fallbacks: dict[str, str] = {}
    for layer, mappings in layers:
        fallbacks = _IMPLIED.get(layer.stat, {}) | fallbacks
        for name, quosure in mappings.items():
            fallbacks[name] = label_of(name, quosure)
            is_written = name in layer.mappings or (layer.inherits and name in plot.mappings)
            if is_written and isinstance(quosure.expr, Call | Symbol):
                mapped.setdefault(name, fallbacks[name])
    mark = Logical.of([True])
    titles: dict[str, RValue] = {
        name: Character.of([text]).with_attr("fallback", None if name in mapped else mark)
        for name, text in (fallbacks | mapped).items()
    }
    return titles | {k: _chosen(ctx, x, titles.get(k)) for k, x in plot.labels.items()}


def _chosen(ctx: Context, *choices: RValue | None) -> RValue:
    first, *rest = [choice for choice in choices if choice is not None] or [NULL]
    if isinstance(first, Function) or (first.inherits("formula") and len(first) == 2):
        return ctx.call(as_function(ctx, first, ctx.global_env), _chosen(ctx, *rest))
    return first


def first_label(ctx: Context, *choices: RValue | None) -> Label:
    """The first one that is given. NULL means no label, and a function rewrites the next one."""
    return next(iter(labels_of(ctx, _chosen(ctx, *choices))), "") or ""
