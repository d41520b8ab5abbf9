"""How caret's reports break a line that is too long."""

from rformula.syntax.deparser import deparse
from rformula.values import Context, RValue


def broken(ctx: Context, text: str) -> str:
    """Each break comes before the last space but one that fits."""
    lines, width = [], int(ctx.option("width"))
    while len(text) > width and (cut := text.rfind(" ", 0, max(text.rfind(" ", 0, width), 0))) > 0:
        lines.append(text[:cut])
        text = text[cut:]
    return "\n".join([*lines, text])


def call_text(ctx: Context, call: RValue) -> str:
    return f"\nCall:\n{broken(ctx, ''.join(deparse(call, 500)))}\n\n"
