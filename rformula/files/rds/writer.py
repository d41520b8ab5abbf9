"""Writing R's binary format. rdata's writer has no functions, environments or raw vectors."""

import struct
from collections.abc import Callable, Iterable

import numpy as np

from rformula.files.rds import OUR_VERSION
from rformula.values import (
    MISSING,
    NULL,
    Builtin,
    Call,
    Character,
    Closure,
    Double,
    Environment,
    List,
    Logical,
    Pairlist,
    Promise,
    Record,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_integer,
)
from rformula.values.boxing import box
from rformula.values.environments import EMPTY_ENV, DotArguments, NamedEnvironment
from rformula.values.slots import S4Object
from rformula.values.vectors import is_na_real

_SYMBOL, _PAIRLIST, _CLOSURE, _ENVIRONMENT, _PROMISE, _CALL = range(1, 7)
_STRING, _DOTS, _S4 = 9, 17, 25
_MISSING, _UNBOUND, _NULL, _REFERENCE = 251, 252, 254, 255
_VECTOR_CODES = {
    "logical": 10, "integer": 13, "double": 14, "complex": 15, "character": 16, "list": 19,
    "expression": 20, "raw": 24,
}  # fmt: skip
_SPECIAL_ENVIRONMENTS = {"R_GlobalEnv": 253, "base": 241, "R_EmptyEnv": 242}
_IS_OBJECT, _HAS_ATTRIBUTES, _HAS_TAG = 1 << 8, 1 << 9, 1 << 10
_UTF8, _ASCII = 8 << 12, 64 << 12
_R_NA = 0x7FF00000000007A2
_pack_two = struct.Struct(">ii").pack


Cell = tuple[str | None, object]


def serialized(
    value: RValue, stand_in: Callable[[Record | Builtin], RValue], version: int = 3
) -> bytes:
    """``stand_in`` gives a plain list for a record, and a closure for a builtin."""
    writer = _Writer(stand_in)
    writer.integers(version, OUR_VERSION, 0x030500 if version == 3 else 0x020300)
    if version == 3:
        writer.pieces.append(b"\0\0\0\5UTF-8")
    writer.item(value)
    return b"".join([b"X\n", *writer.pieces])


def _string(text: str | None) -> bytes:
    if text is None:
        return _pack_two(_STRING, -1)
    data = text.encode(errors="surrogateescape")
    return _pack_two(_STRING | (_ASCII if text.isascii() else _UTF8), len(data)) + data


class _Writer:
    def __init__(self, stand_in: Callable[[Record | Builtin], RValue]) -> None:
        self.stand_in = stand_in
        self.pieces: list[bytes] = []
        self.references: dict[RValue, int] = {}

    def integers(self, *numbers: int) -> None:
        self.pieces.append(struct.pack(f">{len(numbers)}i", *numbers))

    def flags(self, code: int, value: RValue) -> None:
        self.integers(
            code | _IS_OBJECT * value.is_object | _HAS_ATTRIBUTES * bool(value.attributes)
        )

    def item(self, raw: object) -> None:
        value = self.stand_in(raw) if isinstance(raw, Record | Builtin) else box(raw)
        if isinstance(raw, Promise):
            self.promise(raw)
        elif value is NULL or value is MISSING:
            self.integers(_NULL if value is NULL else _MISSING)
        elif value in self.references:
            self.integers(_REFERENCE | self.references[value] << 8)
        elif isinstance(value, Symbol):
            self.references[value] = len(self.references) + 1
            self.integers(_SYMBOL)
            self.pieces.append(_string(value.name))
        elif isinstance(value, Pairlist):
            self.cells(value.items())
        elif isinstance(value, Vector):
            self.vector(value)
        elif isinstance(value, Call):
            self.flags(_CALL, value)
            self.attributes(value)
            self.item(value.function)
            self.cells(value.arguments())
        elif isinstance(value, Closure):
            self.closure(value)
        elif isinstance(value, Environment):
            self.environment(value)
        elif isinstance(value, DotArguments):
            self.dots(value)
        elif isinstance(value, S4Object):
            self.flags(_S4, value)
            self.attributes(value)
        else:
            raise UnsupportedError(f"rformula cannot save an object of type '{value.type_name}'")

    def cells(self, cells: Iterable[Cell], code: int = _PAIRLIST) -> None:
        for name, item in cells:
            self.integers(code | _HAS_TAG * bool(name))
            if name:
                self.item(Symbol(name))
            self.item(item)
            code = _PAIRLIST
        self.integers(_NULL)

    def dots(self, dots: DotArguments) -> None:
        if len(dots):
            self.cells(zip(dots.names, dots.args, strict=True), _DOTS)
        else:
            self.integers(_MISSING)

    def attributes(self, value: RValue) -> None:
        if value.attributes:
            self.cells(value.attributes.items())

    def vector(self, vector: Vector) -> None:
        self.flags(_VECTOR_CODES[vector.type_name], vector)
        self.integers(len(vector))
        if isinstance(vector, List):
            for item in vector.data:
                self.item(item)
        elif isinstance(vector, Character):
            texts = vector.data.tolist()
            self.pieces += map({text: _string(text) for text in set(texts)}.__getitem__, texts)
        else:
            data = (as_integer(vector) if isinstance(vector, Logical) else vector).data
            if isinstance(vector, Double):
                data = np.where(is_na_real(data), _R_NA, data.view(np.int64))
            self.pieces.append(data.astype(data.dtype.newbyteorder(">")).tobytes())
        self.attributes(vector)

    def closure(self, closure: Closure) -> None:
        self.flags(_CLOSURE | _HAS_TAG, closure)
        self.attributes(closure)
        self.item(closure.env)
        self.cells(closure.formals.items())
        self.item(closure.body)

    def promise(self, promise: Promise) -> None:
        if promise.value is not None or promise.env is EMPTY_ENV:
            self.integers(_PROMISE)
            self.item(promise.force())
        else:
            self.integers(_PROMISE | _HAS_TAG)
            self.item(promise.env)
            self.integers(_UNBOUND)
        self.item(promise.expr)

    def environment(self, env: Environment) -> None:
        if isinstance(env, NamedEnvironment) and (env.locked or env.name in _SPECIAL_ENVIRONMENTS):
            # Whatever a package holds is also found from the global environment.
            self.integers(_SPECIAL_ENVIRONMENTS.get(env.name, _SPECIAL_ENVIRONMENTS["R_GlobalEnv"]))
            return
        self.references[env] = len(self.references) + 1
        self.integers(_ENVIRONMENT, 0)
        self.item(env.parent or EMPTY_ENV)
        self.cells(list(env.bindings.items()))
        self.integers(_NULL)
        self.cells((env.attributes or {}).items())
