"""Printing a tree, and naming its nodes."""

import numpy as np

from rformula.models.rpart.fit import RpartFit
from rformula.printing.reports.rpart.labels import LEAF, node_labels, side_labels
from rformula.printing.reports.rpart.outline import (
    complexity_lines,
    complexity_table,
    outline_lines,
)
from rformula.printing.reports.rpart.summary import summary_lines
from rformula.printing.style import PrintStyle
from rformula.printing.text import lines_text
from rformula.runtime.arguments import Unread
from rformula.runtime.binding import r_function
from rformula.values import (
    NULL,
    Atomic,
    Character,
    Context,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    as_integer,
    from_array,
    unwrap,
)


@r_function("print.rpart", visibility="invisible")
def print_rpart(
    ctx: Context,
    x: RValue,
    minlength: int = 0,
    spaces: int = 2,
    cp: float | None = None,
    digits: int | None = None,
    nsmall: int | None = None,
    *,
    _: Unread,
) -> RValue:
    """A line for each node."""
    fit, style = unwrap(x, RpartFit), PrintStyle.of(ctx)
    fit = fit if cp is None else fit.pruned(cp)
    digits = PrintStyle.of(ctx, digits=digits).digits
    labels = node_labels(ctx, fit, digits, minlength)
    nsmall = min(20, digits) if nsmall is None else nsmall
    ctx.write(lines_text(outline_lines(fit, labels, spaces, digits, nsmall, style)))
    return x


@r_function("printcp", visibility="invisible")
def printcp(ctx: Context, x: RValue, digits: int | None = None) -> RValue:
    """Show the size and error of the tree at each complexity."""
    if not x.inherits("rpart"):
        raise RError("'x' must be an \"rpart\" object")
    fit, style = unwrap(x, RpartFit), PrintStyle.of(ctx)
    digits = PrintStyle.of(ctx, digits=style.digits - 2 if digits is None else digits).digits
    ctx.write(lines_text(complexity_lines(fit, digits, style)))
    return complexity_table(fit)


@r_function("summary.rpart", visibility="invisible")
def summary_rpart(
    ctx: Context,
    object: RValue,
    cp: float = 0,
    digits: int | None = None,
    file: RValue | None = None,
    *,
    _: Unread,
) -> RValue:
    """Show each node with its competing and surrogate splits."""
    digits = PrintStyle.of(ctx, digits=digits).digits
    text = lines_text(summary_lines(unwrap(object, RpartFit), cp, digits, PrintStyle.of(ctx)))
    if file is None:
        ctx.write(text)
    else:
        ctx.call("cat", text, file=file)
    return object


@r_function("labels.rpart")
def labels_rpart(
    ctx: Context,
    object: RpartFit,
    digits: int = 4,
    minlength: int | None = None,
    pretty: Promise | None = None,
    collapse: bool = True,
) -> RValue:
    """The condition that leads to each node, or without ``collapse`` those that leave it."""
    if minlength is None:
        minlength = 1 if pretty is None else _min_length(pretty.force())
    if collapse or len(object.tree.nodes) == 1:
        return Character.of(node_labels(ctx, object, digits, minlength))
    table = np.full((len(object.tree.nodes), 2), LEAF, np.object_)
    for index, sides in side_labels(ctx, object, digits, minlength).items():
        table[index] = sides
    return from_array(table, None, ["ltemp", "rtemp"])


def _min_length(pretty: RValue) -> int:
    """The older way to say how far levels are abbreviated."""
    if pretty is NULL:
        return 1
    if isinstance(pretty, Logical):
        return 4 if pretty.is_true().all() else 0
    return 0


@r_function("path.rpart", visibility="invisible")
def path_rpart(
    ctx: Context,
    tree: RpartFit,
    nodes: Atomic,
    pretty: Promise | None = None,
    print_it: bool = True,
) -> RValue:
    """The conditions on the way from the root to each of these nodes."""
    labels = node_labels(ctx, tree, 4, 0 if pretty is None else _min_length(pretty.force()))
    by_number = dict(zip(tree.tree.nodes["number"].tolist(), labels, strict=True))
    numbers = as_integer(nodes).to_list()
    if strangers := [str(number or "NA") for number in numbers if number not in by_number]:
        ctx.warn(f"supplied nodes {','.join(strangers)} are not in this tree")
    paths = {}
    for number in filter(by_number.__contains__, numbers):
        path = [by_number[number >> steps] for steps in reversed(range(number.bit_length()))]
        paths[str(number)] = Character.of(path)
        if print_it:
            ctx.write(lines_text(["", f" node number: {number} ", *(f"   {x}" for x in path)]))
    return List.named(paths) if paths else NULL
