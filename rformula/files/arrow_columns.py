"""Large tables, cut into columns by Arrow wherever its rules and R's agree."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from rformula.files.arrow_numbers import Decimals, read_decimals, values_of
from rformula.files.columns import Conversion
from rformula.files.fields import BLANKS, Dialect
from rformula.values import Array, Double, Integer, Vector, coerce

_BLOCK = 1 << 18  # bytes whose temporary arrays stay in the processor's cache


def cut_regular_columns(
    text: str, start: int, dialect: Dialect, width: int
) -> "list[ArrowColumn] | None":
    """None unless every row has ``width`` fields, with quotes only around whole fields."""
    quotes = [mark for mark in dialect.quotes if text.find(mark, start) >= 0]
    if len(quotes) > 1 or (dialect.comment and text.find(dialect.comment, start) >= 0):
        return None
    separator = dialect.separator or ("\t" if text.find("\t", start) >= 0 else " ")
    # Arrow takes one ASCII character for each, and drops a byte order mark wherever it starts.
    if len(separator) > 1 or not "".join([separator, *quotes]).isascii() or text[start] == "\ufeff":
        return None
    offset = len(text[:start].encode(errors="surrogateescape"))
    data = np.frombuffer(text.encode(errors="surrogateescape"), np.uint8)[offset:]
    if quotes and not _quotes_are_regular(data, quotes[0], separator, dialect):
        return None
    if not dialect.separator and not _is_singly_spaced(text, start, separator):
        return None
    syntax = {"delimiter": separator, "quote_char": "".join(quotes) or False}
    table = _parsed(data, width, csv.ParseOptions(**syntax), is_ascii=text.isascii())
    if quotes and (table is None or len(table) != _line_count(data)):
        # Allowing for line breaks inside quotes makes Arrow a third slower.
        options = csv.ParseOptions(**syntax, newlines_in_values=True)
        table = _parsed(data, width, options, is_ascii=text.isascii())
    if table is None or not len(table):
        return None
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        chunks = [column.chunks for column in table.columns]
        return list(pool.map(ArrowColumn.of, chunks, [dialect.strip] * width))


def _parsed(data: Array, width: int, options: Any, *, is_ascii: bool) -> Any:
    types = {str(place): pa.large_string() for place in range(width)}
    try:
        return csv.read_csv(
            pa.BufferReader(pa.py_buffer(data)),
            csv.ReadOptions(column_names=list(types)),
            options,
            csv.ConvertOptions(column_types=types, check_utf8=not is_ascii),
        )
    except ValueError:
        return None


def _line_count(data: Array) -> int:
    blocks = (data[start : start + _BLOCK] for start in range(0, len(data), _BLOCK))
    return int(sum(np.count_nonzero(x == ord("\n")) for x in blocks) + (data[-1] != ord("\n")))


def _quotes_are_regular(data: Array, quote: str, separator: str, dialect: Dialect) -> bool:
    starts = range(0, len(data), _BLOCK)
    places = np.concatenate([(data[x : x + _BLOCK] == ord(quote)).nonzero()[0] + x for x in starts])
    if len(places) % 2:
        return False
    opening, closing = places[::2], places[1::2]
    edges = [ord(separator), ord("\n")] + [ord(quote)] * bool(dialect.separator)
    outside = data[np.concatenate([opening[opening > 0] - 1, closing[closing < len(data) - 1] + 1])]
    if outside.tobytes().translate(None, bytes(edges)):
        return False
    if dialect.strip:  # R keeps the blanks inside quotes
        return not np.isin(data[np.append(opening + 1, closing - 1)], list(BLANKS.encode())).any()
    return bool(dialect.separator) or not (data == ord("\\")).any()


def _is_singly_spaced(text: str, start: int, blank: str) -> bool:
    irregular = [blank * 2, blank + "\n", "\n" + blank, BLANKS.replace(blank, "")]
    at_edge = text.startswith(blank, start) or text.endswith(blank)
    return not at_edge and all(text.find(part, start) < 0 for part in irregular)


class ArrowColumn(NamedTuple):
    strings: Any
    decimals: Decimals | None
    encoded: Any
    """The distinct strings and each row's place among them; None if the column looks numeric."""

    @classmethod
    def of(cls, chunks: list[Any], strip: bool) -> "ArrowColumn":
        """Does the heavy work, which releases the GIL, before the column's type is asked for."""
        chunks = [pc.ascii_trim(x, BLANKS) if strip else x for x in chunks if len(x)]
        decimals = read_decimals(chunks)
        return cls(pa.chunked_array(chunks), decimals, None if decimals else _encoded(chunks))

    def convert(self, conversion: Conversion, *, plain_numbers: bool = False) -> Vector:
        if plain_numbers and self.decimals:
            numbers, odd, odd_strings = self.decimals
            others = _converted(pc.dictionary_encode(odd_strings), conversion)
            if isinstance(others, Integer | Double) or others.is_na().all():
                kind = Double if Double in (type(numbers), type(others)) else Integer
                data = coerce(numbers, kind).data.copy()
                data[odd] = coerce(others, kind).data
                return kind(data)
        encoded = _encoded(self.strings.chunks) if self.encoded is None else self.encoded
        return _converted(encoded, conversion)

    def distinct(self) -> list[str]:
        unique = pc.unique(self.strings) if self.encoded is None else self.encoded.dictionary
        return list(unique.to_pylist())

    def all_match(self, pattern: str) -> bool:
        strings = self.strings if self.encoded is None else self.encoded.dictionary
        whole = f"^(?:{pattern})$"
        return all(
            pc.all(pc.match_substring_regex(x, whole)).as_py() for x in (strings[:9], strings)
        )


def _encoded(chunks: list[Any]) -> Any:
    return pc.dictionary_encode(pa.concat_arrays(chunks))


def _converted(encoded: Any, conversion: Conversion) -> Vector:
    distinct = conversion(encoded.dictionary.to_pylist())
    return distinct.like(distinct.data[values_of(encoded.indices, np.int32)], distinct.attributes)
