"""From rdata's tree to R's values. Nothing in a file is run while it is read."""

from collections.abc import Iterator
from typing import Any, Protocol

import numpy as np

from rformula.files.rds import BUILTIN_MARK, OUR_VERSION
from rformula.files.rds.parser import native_codec, parse_items, string_of
from rformula.values import (
    MISSING,
    NULL,
    Attributes,
    Call,
    Character,
    Closure,
    Complex,
    Double,
    Environment,
    Expression,
    Integer,
    List,
    Logical,
    Pairlist,
    Promise,
    Raw,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    as_integer,
)
from rformula.values.environments import EMPTY_ENV, DotArguments
from rformula.values.slots import S4Object
from rformula.values.vectors import NA_REAL, is_na_real

_ATOMIC: dict[str, type[Vector]] = {
    "LGL": Logical, "INT": Integer, "REAL": Double, "CPLX": Complex, "CHAR": Raw,
}  # fmt: skip
_WITHOUT_ATTRIBUTES = ("BUILTIN", "SPECIAL", "BCODE", "PROM", "DOT", "EMPTYENV", "EXTPTR")
_SOURCE_ATTRIBUTES = ("srcref", "srcfile", "wholeSrcref")


class Host(Protocol):
    """What a file's references to the session stand for."""

    def environment(self, package: str | None) -> Environment:
        """A package's, or the global one for None."""

    def function(self, name: str) -> RValue: ...

    def promise(self, expr: RValue, env: Environment) -> Promise: ...

    def restore(self, items: List, is_ours: bool) -> RValue:
        """A list, or the record that it was saved from."""


def unserialized(data: bytes, host: Host, name: str, *, workspace: bool = False) -> RValue:
    try:
        parsed = parse_items(data, workspace=workspace)
        value: RValue = _Reader(host, parsed).value(parsed.object)
    except RError:
        raise
    except Exception as problem:  # damage shows as whatever the parser trips over
        hint = f"'{name}' is damaged, or holds something that rformula cannot read: {problem}"
        raise RError("error reading from connection", hint=hint) from None
    return value


def _resolved(item: Any) -> Any:
    return item.referenced_object or item


class _Reader:
    def __init__(self, host: Host, parsed: Any) -> None:
        self.host = host
        self.is_ours = parsed.versions.serialized == OUR_VERSION
        self.native = native_codec(parsed.extra.encoding)
        self.environments: dict[int, Environment] = {}

    def text(self, item: Any) -> Any:
        if item is None or isinstance(item, str):
            return item
        return string_of(item.value, item.info.gp << 12, self.native)

    def cells(self, item: Any) -> Iterator[tuple[str | None, Any]]:
        while item is not None and item.info.type.name in ("LIST", "LANG", "DOT"):
            tag = item.tag and _resolved(item.tag)
            yield self.text(tag.value) if tag and tag.value else None, item.value[0]
            item = item.value[1]

    def value(self, item: Any) -> Any:
        item = _resolved(item)
        kind = item.info.type.name
        if kind in ("NIL", "NILVALUE", "MISSINGARG"):
            return MISSING if kind == "MISSINGARG" else NULL
        if kind == "SYM":
            return Symbol(self.text(item.value))
        if kind == "ENV":
            return self.environments.get(id(item)) or self.environment(item)
        if kind in ("GLOBALENV", "BASEENV", "NAMESPACE"):
            package = self.text(item.value[0]).removeprefix("package:") if item.value else "base"
            return self.host.environment(None if kind == "GLOBALENV" else package)
        if kind in _WITHOUT_ATTRIBUTES:
            return self.special(kind, item)
        content = self.content(kind, item)
        own = {"names": content.attr("names")} if content.attr("names") else {}
        value = content.with_attributes(
            own | self.attributes(item.value[2] if kind == "ALTREP" else item.attributes)
        )
        if (mark := value.attr(BUILTIN_MARK)) is not None:
            builtin = self.host.function(as_character(mark).data[0])
            others = value.with_attr(BUILTIN_MARK, None).attributes
            return builtin.with_attributes(others) if others else builtin
        return self.host.restore(value, self.is_ours) if isinstance(value, List) else value

    def special(self, kind: str, item: Any) -> Any:
        if kind in ("BUILTIN", "SPECIAL"):
            return self.host.function(item.value.decode())
        if kind == "BCODE":
            return self.value(item.value[1][0])  # the code that it was compiled from
        if kind == "PROM":
            return self.promise(item)
        if kind == "DOT":
            names, items = zip(*self.cells(item), strict=True)
            return DotArguments(list(map(self.value, items)), names)
        return EMPTY_ENV if kind == "EMPTYENV" else NULL  # R too loads a pointer as one to nothing

    def content(self, kind: str, item: Any) -> Any:
        if kind in _ATOMIC:
            return _atomic(_ATOMIC[kind], item.value)
        if kind == "STR":
            return Character.of(map(self.text, item.value))
        if kind in ("VEC", "EXPR"):
            return (List if kind == "VEC" else Expression).of(map(self.value, item.value))
        if kind == "ALTREP":
            return self.packed(*item.value[:2])
        if kind == "CLO":
            formals = {
                name or "": self.value(default) for name, default in self.cells(item.value[0])
            }
            env = self.value(item.tag) if item.tag else self.host.environment("base")
            return Closure(formals, self.value(item.value[1]), env)
        if kind == "S4" and self.is_ours:
            return S4Object(None)
        if kind not in ("LIST", "LANG"):
            raise UnsupportedError(f"rformula cannot load an object of type '{kind}'")
        names, items = zip(*self.cells(item), strict=True)
        if kind == "LANG" and self.value(items[0]) is Symbol("function"):
            return Call.to("function", *map(self.value, items[1:3]), NULL)
        values = list(map(self.value, items))
        if kind == "LIST":
            return Pairlist.of(values, [name or "" for name in names] if any(names) else None)
        return Call(values[0], values[1:], names[1:])

    def attributes(self, item: Any) -> Attributes:
        cells = self.cells(item)
        return {name: self.value(x) for name, x in cells if name and name not in _SOURCE_ATTRIBUTES}

    def packed(self, description: Any, state: Any) -> Vector:
        """R stores ``1:n``, numbers that are yet to become text, and sorted vectors in short."""
        kind = self.value(description.value[0]).name
        if kind.startswith("compact_"):
            count, first, step = as_double(self.value(state)).data
            numbers = Double(first + step * np.arange(count))
            return as_integer(numbers) if kind == "compact_intseq" else numbers
        if kind != "deferred_string" and not kind.startswith("wrap_"):
            raise UnsupportedError(f"rformula cannot load a vector of the kind '{kind}'")
        inner: Vector = self.value(state.value[0]).bare()
        return as_character(inner) if kind == "deferred_string" else inner

    def environment(self, item: Any) -> Environment:
        env = self.environments[id(item)] = Environment(EMPTY_ENV)
        parent = self.value(item.value.enclosure)
        if any(ancestor is env for ancestor in parent.lineage()):
            raise ValueError("an environment encloses itself")
        env.parent = parent
        for bucket in [item.value.frame, *(item.value.hash_table.value or ())]:
            env.bindings.update({name or "": self.value(x) for name, x in self.cells(bucket)})
        if env.bindings.get("...") in (MISSING, NULL):
            env.bindings["..."] = DotArguments((), ())
        return env.with_attributes(self.attributes(item.attributes))

    def promise(self, item: Any) -> Promise:
        value, expr = map(self.value, item.value)
        if value is MISSING and item.tag:
            return self.host.promise(expr, self.value(item.tag))
        return Promise.evaluated(expr, value)


def _atomic(kind: type[Vector], values: Any) -> Vector:
    if isinstance(values, bytes):
        values = np.frombuffer(values, np.uint8)
    data = np.array(np.ma.getdata(values), kind.dtype)
    data[np.ma.getmaskarray(values)] = kind.na_value
    if kind is Double:
        data[is_na_real(data)] = NA_REAL
    return kind(data)
