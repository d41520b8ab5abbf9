"""plyr's joins: the rows keep the order of the leading table, and columns keep their names."""

import numpy as np

from rformula.values.context import Context
from rformula.values.frames import make_frame, take_column_rows, take_rows
from rformula.values.frames.binding import filled_rows
from rformula.values.frames.extraction import column_positions, take_columns
from rformula.values.groups.grouping import join_codes, match_rows, shared_codes
from rformula.values.vectors import Character, Integer, List


def joined_in_order(
    ctx: Context, left: List, right: List, by: list[str], kind: str, *, first_only: bool
) -> List:
    """``kind`` is left, right, inner or full."""
    keys = [take_columns(x, column_positions(x, Character.of(by))) for x in (left, right)]
    ours, theirs, bound = shared_codes(keys[0].data.tolist(), keys[1].data.tolist())
    if kind == "right":
        right_rows, left_rows = join_codes(theirs, ours, bound, keep_left=True)
    elif first_only:
        left_rows, right_rows = (
            np.arange(len(ours)),
            match_rows([Integer.of(ours)], [Integer.of(theirs)]),
        )
    else:
        left_rows, right_rows = join_codes(ours, theirs, bound, keep_left=kind != "inner")
    leading = [(name, take_column_rows(x, left_rows)) for name, x in left.items()]
    if kind == "right" or first_only:  # here the keys come first
        source, rows = (keys[1], right_rows) if kind == "right" else (keys[0], left_rows)
        others = [pair for pair in leading if pair[0] not in by]
        leading = [*take_rows(source, rows, renumber=True).items(), *others]
    added = [(name, take_column_rows(x, right_rows)) for name, x in right.items() if name not in by]
    matched = make_frame(leading + added, len(left_rows))
    if kind != "full":
        return matched
    alone = take_rows(right, np.flatnonzero(~np.isin(theirs, ours)), renumber=True)
    return filled_rows(ctx, [matched, alone])
