"""rdata's parser, with the kinds of item that it lacks and a quicker way with strings."""

import codecs
import struct
from typing import Any

from rdata.parser import DEFAULT_ALTREP_MAP, RData, RObjectType, parse_data
from rdata.parser._xdr import ParserXDR

_LATIN1, _UTF8 = 4 << 12, 8 << 12
# Kinds that rdata lacks, each with one that it reads from the same bytes.
_SAME_LAYOUT = {
    24: RObjectType.CHAR.value,  # a raw vector
    250: RObjectType.BASEENV.value,  # the base namespace
    248: RObjectType.NAMESPACE.value,  # an attached package
    252: RObjectType.MISSINGARG.value,  # the value of a promise that is not yet forced
}
_unpack_two = struct.Struct(">ii").unpack_from


def parse_items(data: bytes, *, workspace: bool) -> Any:
    """rdata's tree. ALTREP items stay packed, and strings may come as ``str``."""
    start = len(b"RDX3\n") * workspace
    if data.startswith(b"X\n", start):
        parsed: RData = _Parser(data[start + 2 :]).parse_all()
        return parsed
    return parse_data(data, expand_altrep=False, extension=".rda" if workspace else ".rds")


def native_codec(encoding: str | None) -> str:
    """For strings without a mark. Files name it from format 3 on; Windows wrote "CP1252"."""
    try:
        name = codecs.lookup(encoding or "ascii").name
    except LookupError:
        return "utf-8"
    return "utf-8" if name == "ascii" else name


def string_of(data: bytes | None, flags: int, native: str) -> str | None:
    codec = "latin1" if flags & _LATIN1 else "utf-8" if flags & _UTF8 else native
    return None if data is None else data.decode(codec, "surrogateescape")


class _Parser(ParserXDR):  # type: ignore[misc]
    def __init__(self, data: bytes) -> None:
        super().__init__(data, expand_altrep=False, altrep_constructor_dict=DEFAULT_ALTREP_MAP)
        self.data = data
        self.is_at_flags = False
        self.code = 0
        self.native = "utf-8"

    def parse_extra_info(self, versions: Any) -> Any:
        extra = super().parse_extra_info(versions)
        self.native = native_codec(extra.encoding)
        return extra

    def parse_int(self) -> int:
        number: int = struct.unpack(">i", self.file.read(4))[0]
        if self.is_at_flags:
            self.is_at_flags, self.code = False, number & 0xFF
            return number - self.code + int(_SAME_LAYOUT.get(self.code, self.code))
        return number

    def parse_R_object(
        self, reference_list: Any = None, bytecode_rep_list: Any = None, info_int: Any = None
    ) -> Any:
        self.is_at_flags = info_int is None  # in byte code the caller has read them
        return super().parse_R_object(reference_list, bytecode_rep_list, info_int)

    def _parse_vector_value(self, reference_list: Any, bytecode_rep_list: Any = None) -> list[Any]:
        if self.code != RObjectType.STR.value:
            return list(super()._parse_vector_value(reference_list, bytecode_rep_list))
        count = self.parse_int()
        data, place, texts = self.data, self.file.tell(), []
        for _ in range(count):
            flags, length = _unpack_two(data, place)
            start, place = place + 8, place + 8 + max(length, 0)
            texts.append(string_of(None if length < 0 else data[start:place], flags, self.native))
        self.file.seek(place)
        return texts

    def _parse_array_values(self, dtype: Any, length: int) -> Any:
        values = super()._parse_array_values(dtype, length)
        if len(values) != length:
            raise EOFError("it ends too soon")
        return values
