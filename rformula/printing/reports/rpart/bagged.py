"""What ``print`` shows of bagged trees."""

from rformula.printing.text import lines_text
from rformula.syntax.deparser import deparse
from rformula.values.list_fields import Fields
from rformula.values.text.number_text import number_text


def bagged_text(x: Fields, digits: int) -> str:
    has_classes = x.value.inherits("classbagg")
    kind = "classification" if has_classes else "regression"
    text = f"\nBagging {kind} trees with {len(x['mtrees'])} bootstrap replications \n"
    if len(x["call"]):
        text += "\nCall: " + lines_text(deparse(x["call"])) + "\n"
    if x.one("OOB"):
        measure = "misclassification" if has_classes else "root mean squared"
        error = number_text(round(x.one("err"), digits), 7)
        text += f"Out-of-bag estimate of {measure} error:  {error} \n"
    return text + "\n"
