"""Texts cut into pieces: at a pattern, at positions, or by the groups of a pattern."""

import itertools

import numpy as np

from rformula.values import NULL, Character, Context, Number, RError, Vector, as_integer, as_list


def split_rows(
    ctx: Context, texts: Character, pattern: str, limit: int | None = None
) -> list[list[str | None]]:
    """Each text's pieces; unlike strsplit(), a last empty piece counts."""
    known = Character(np.where(texts.is_na(), "", texts.data))
    found = as_list(ctx.call("gregexpr", pattern, known, perl=True))
    rows: list[list[str | None]] = []
    for text, starts in zip(texts.data, found.data, strict=True):
        cuts = [
            (a - 1, a - 1 + n)
            for a, n in zip(starts.to_list(), starts.attr("match.length").to_list(), strict=True)
            if a > 0
        ][:limit]
        edges = [0, *(edge for cut in cuts for edge in cut), None]
        rows.append(
            [None]
            if text is None
            else [text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)]
        )
    return rows


def _listed_rows(rows: list[int]) -> str:
    shown = ", ".join(str(row + 1) for row in rows[:20])
    return f"{len(rows)} rows [{shown}{', ...' * (len(rows) > 20)}]."


def split_pieces(
    ctx: Context, texts: Character, sep: Vector, count: int, extra: str = "warn", fill: str = "warn"
) -> list[Character]:
    """The texts cut into that many columns, at a pattern or at positions."""
    if isinstance(sep, Number):
        edges = [0, *as_integer(sep).to_list(), None]
        if len(edges) != count + 1:
            raise RError("The length of `sep` must be one less than `into`.")
        return [
            Character.of(x and x[a:b] for x in texts.data) for a, b in itertools.pairwise(edges)
        ]
    if not isinstance(sep, Character) or len(sep) != 1 or sep.is_na()[0]:
        raise RError("`sep` must be a string or numeric vector.")
    rows = split_rows(ctx, texts, sep.data[0], count - 1 if extra == "merge" else None)
    long = [place for place, row in enumerate(rows) if len(row) > count]
    short = [place for place, row in enumerate(rows) if len(row) < count and row != [None]]
    if long and extra == "warn":
        ctx.warn(
            f"Expected {count} pieces. Additional pieces discarded in {_listed_rows(long)}", NULL
        )
    if short and fill == "warn":
        ctx.warn(
            f"Expected {count} pieces. Missing pieces filled with `NA` in {_listed_rows(short)}",
            NULL,
        )
    for place, row in enumerate(rows):
        padding: list[str | None] = [None] * (count - len(row))
        rows[place] = padding + row if fill == "left" else row + padding
    return [Character.of(row[place] for row in rows) for place in range(count)]


def captured_pieces(ctx: Context, texts: Character, pattern: str, count: int) -> list[Character]:
    """A column for each group of the pattern."""
    found = as_list(
        ctx.call("regmatches", texts, ctx.call("regexec", pattern, texts, perl=True))
    ).data
    if wrong := [len(row) - 1 for row in found if len(row) not in (0, count + 1)]:
        raise RError(f"`regex` should define {count} groups; {wrong[0]} found.")
    return [
        Character.of(row.data[place + 1] if len(row) else None for row in found)
        for place in range(count)
    ]
