"""The reports on a bagged model."""

from rformula.printing.reports.caret.long_lines import call_text
from rformula.values import Context
from rformula.values.list_fields import Fields


def show_bag(ctx: Context, x: Fields) -> None:
    ctx.write(call_text(ctx, x["call"]))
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
    ctx.write(call_text(ctx, x["call"]))
    if len(x["oobStat"]):
        ctx.write(f"Out of bag statistics (B = {x.one('B')}):\n\n")
        ctx.call("print", x["oobStat"], digits=digits)
    else:
        ctx.write("No out of bag statistics\n")
    ctx.write("\n")
