"""``stem``."""

import numpy as np

from rformula.printing.stem_and_leaf import stem_lines
from rformula.printing.text import lines_text
from rformula.runtime.binding import r_function
from rformula.values import Context, Number, RError, RValue, as_double


@r_function("stem", visibility="invisible")
def stem(ctx: Context, x: RValue, scale: float = 1, width: int = 80, atom: float = 1e-8) -> None:
    """Print a stem-and-leaf display."""
    if not isinstance(x, Number) or x.inherits("factor"):
        raise RError("'x' must be numeric")
    values = as_double(x).data
    values = values[np.isfinite(values)]
    if not len(values):
        raise RError("no finite and non-missing values")
    if not (scale > 0 and atom > 0):
        raise RError("'scale' and 'atom' must be positive")
    ctx.write(lines_text(stem_lines(values, scale, width, atom)))
