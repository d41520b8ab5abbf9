"""The digits of caret's and pROC's reports."""

from rformula.printing.reports.coefficient_table import TableStyle
from rformula.values import Context


def report_digits(ctx: Context, digits: int | None) -> int:
    """Those given, checked; by default three fewer than the option's."""
    return TableStyle.of(ctx, digits).base.digits
