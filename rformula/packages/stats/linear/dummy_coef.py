"""``dummy.coef``."""

import numpy as np

from rformula.models.linear.fit import LinearFit
from rformula.models.linear.level_coefficients import level_coefficients
from rformula.runtime.binding import LazyDots, Unread, r_function, unsupported_argument
from rformula.values import (
    Context,
    Double,
    List,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
    from_array,
    to_value,
)


@r_function("dummy.coef", "dummy.coef.lm")
def dummy_coef(object: LinearFit, use_na: bool = False, *, _: Unread) -> List:
    """The coefficients for every level of each factor, the baseline's zero included."""
    if use_na:
        raise unsupported_argument("dummy.coef", "use.na", use_na)
    if object.coefficients.ndim > 1:
        raise UnsupportedError("rformula's dummy.coef() does not support several responses")
    if not object.frame.levels:
        return List.of([Double.of([x]) for x in object.coefficients], object.coefficient_names)
    terms = {term: Double.of(x, cells) for term, (cells, x) in level_coefficients(object).items()}
    return List.named(terms, ["dummy_coef"]).with_attr("matrix", to_value(False))


@r_function("print.dummy_coef", visibility="invisible")
def print_dummy_coef(
    ctx: Context, x: List, dots: LazyDots, title: str = "Full coefficients are"
) -> RValue:
    rows: list[tuple[str, list[str]]] = []
    for term, values in x.items():
        texts = as_character(ctx.call("format", values, **dots.named)).to_list()
        lines = [as_double(values).names or [], texts] if len(texts) > 1 else [texts]
        rows += zip([f"{term}:   ", ""], lines, strict=False)
    width = max((len(line) for _, line in rows), default=0)
    cells = np.array([line + [""] * (width - len(line)) for _, line in rows], object)
    table = from_array(cells.reshape(len(rows), width), [label for label, _ in rows], [""] * width)
    ctx.write(f"{title} \n")
    ctx.call("print", table, quote=False, right=True)
    return x
