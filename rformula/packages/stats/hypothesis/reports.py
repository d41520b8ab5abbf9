"""Printing the results of tests."""

from rformula.printing.reports.hypothesis_tests import pairwise_lines, print_test
from rformula.printing.text import lines_text
from rformula.runtime.binding import Unread, r_function
from rformula.values import Context, List


@r_function("print.htest", visibility="invisible")
def print_htest(ctx: Context, x: List, digits: int | None = None, prefix: str = "\t") -> List:
    print_test(ctx, x, digits, prefix)
    return x


@r_function("print.pairwise.htest", visibility="invisible")
def print_pairwise_htest(ctx: Context, x: List, digits: int | None = None, *, _: Unread) -> List:
    ctx.write(lines_text(pairwise_lines(ctx, x, digits)))
    return x
