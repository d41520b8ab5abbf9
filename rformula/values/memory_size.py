"""The bytes that 64-bit R would use for a value, as ``object.size`` counts them."""

from rformula.values.base import NULL, RValue
from rformula.values.functions import Closure
from rformula.values.language import Call
from rformula.values.vectors import Character, List, Logical, Vector

_NODE = 56
_VECTOR_HEADER = 48
_SMALL_BLOCKS = (0, 8, 16, 32, 48, 64, 128)


def memory_size(value: RValue) -> int:
    attributes = (value.attributes or {}).values()
    return _content_size(value) + sum(2 * _NODE + memory_size(item) for item in attributes)


def _content_size(value: RValue) -> int:
    if isinstance(value, Character):
        strings = {text for text in value.data.tolist() if text is not None}
        lengths = (len(text.encode("utf-8", "replace")) + 1 for text in strings)
        return _block(8 * len(value)) + sum(map(_block, lengths))
    if isinstance(value, List):
        sizes = [memory_size(item) for item in value.data]  # map would use the C stack
        return _block(8 * len(value)) + sum(sizes)
    if isinstance(value, Vector):
        return _block(len(value) * (4 if isinstance(value, Logical) else value.data.itemsize))
    if isinstance(value, Call):
        parts = (value.function, *value.args)
        return _NODE * (len(parts) + sum(map(bool, value.names))) + sum(map(memory_size, parts))
    if isinstance(value, Closure):
        formals = sum(2 * _NODE + memory_size(default) for default in value.formals.values())
        return _NODE + formals + memory_size(value.body)
    return 0 if value is NULL else _NODE


def _block(size: int) -> int:
    return _VECTOR_HEADER + next((b for b in _SMALL_BLOCKS if size <= b), -(-size // 8) * 8)
