"""``adist``."""

from rformula.runtime.binding import Unsupported, r_function
from rformula.values import Character, Double, Vector, from_array
from rformula.values.text.edit_distance import edit_distance


@r_function("adist")
def adist(
    x: Character,
    y: Character | None = None,
    costs: Unsupported = None,
    counts: Unsupported = None,
    fixed: Unsupported = None,
    partial: Unsupported = None,
    ignore_case: bool = False,
) -> Vector:
    y = y or x
    rows, columns = ([s and s.lower() if ignore_case else s for s in v.data] for v in (x, y))
    cells = Double.of(
        [None if None in (a, b) else edit_distance(a, b) for a in rows for b in columns]
    )
    return from_array(cells.data.reshape(len(x), len(y)), x.names, y.names)
