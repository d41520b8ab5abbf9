"""The x and y that a smoother reads from two vectors, or from one list, matrix or formula."""

from rformula.formula.frame import model_frame
from rformula.formula.language import as_formula
from rformula.values import Array, Call, Complex, Context, Double, List, RError, RValue, as_double
from rformula.values.indexing.extraction import field
from rformula.values.series import Clock


def coordinates(ctx: Context, x: RValue, y: RValue | None) -> tuple[Array, Array]:
    """A lone vector is taken as y, against its positions."""
    if y is None:
        if isinstance(x, Call):
            frame = model_frame(ctx, as_formula(x, ctx.global_env), na_action="na.pass")
            y, x = frame.table.data[:2]
        elif isinstance(x, List) and x.inherits("data.frame") and len(x):
            return coordinates(ctx, x.data[0], x.data[1] if len(x) > 1 else None)
        elif isinstance(x, Complex):
            return x.data.real, x.data.imag
        elif x.inherits("mts"):
            return Clock.of(x).times(), as_double(x).shaped()[:, 0]
        elif isinstance(x, List):
            if x.get("x") is None or x.get("y") is None:
                raise RError("'x' is a list, but does not have components 'x' and 'y'")
            x, y = field(x, "x"), field(x, "y")
        elif (values := as_double(x).shaped()).ndim == 2 and values.shape[1] > 1:
            return values[:, 0], values[:, 1]
        else:
            x, y = Double(Clock.of(x).times()), x
    assert y is not None
    if len(x) != len(y):
        raise RError("'x' and 'y' lengths differ")
    return as_double(x).data, as_double(y).data
