"""The reports on a bagged model."""

from rformula.syntax.deparser import deparse_line
from rformula.values import Context
from rformula.values.list_fields import Fields


def _write_call(ctx: Context, x: Fields) -> None:
    """A long call breaks before the last space but one that fits."""
    rest, lines, width = deparse_line(x["call"]), [], int(ctx.option("width"))
    while len(rest) > width and (cut := rest.rfind(" ", 0, max(rest.rfind(" ", 0, width), 0))) > 0:
        lines.append(rest[:cut])
        rest = rest[cut:]
    ctx.write("\n".join(["\nCall:", *lines, rest, "\n"]))


def show_bag(ctx: Context, x: Fields) -> None:
    _write_call(ctx, x)
    rows, width = x.many("dims")
    ctx.write(f"\nB: {x.one('B'):.7g} \nTraining data: {width} variables and {rows} samples\n")
    if (size := x.one("vars")) in (None, width):
        ctx.write("All variables were used in each model\n")
    else:
        ctx.write(f"Each model used {size:.7g} random variable{'s' * (size > 1)} predictors\n")
    if Fields(x["control"]).one("downSample"):
        ctx.write(
            "Training data was down-sampled to balance the classes to "
            f"{x.one('smallClass')} samples per class\n\n"
        )


def show_bag_summary(ctx: Context, x: Fields, digits: int) -> None:
    _write_call(ctx, x)
    if len(x["oobStat"]):
        ctx.write(f"Out of bag statistics (B = {x.one('B')}):\n\n")
        ctx.call("print", x["oobStat"], digits=digits)
    else:
        ctx.write("No out of bag statistics\n")
    ctx.write("\n")
