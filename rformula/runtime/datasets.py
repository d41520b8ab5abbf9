"""Reading the data sets that packages ship: ``packages/<package>/data/<name>.json.gz``.

A value is ``{"type": typeof, "data": [...], "attributes": {name: value}}``, with null for NA.
Unlike ``.rds``, it loads without importing pandas.
"""

import functools
from typing import Any

from rformula.values import NULL, List, RValue
from rformula.values.vectors import VECTOR_TYPES

DATA_SUFFIX = ".json.gz"


@functools.cache
def load_dataset(path: str) -> RValue:
    import gzip
    import json

    with gzip.open(path, "rt", encoding="utf-8") as stream:
        return _value(json.load(stream))


def _value(stored: dict[str, Any]) -> RValue:
    if stored["type"] == "NULL":
        return NULL
    kind = VECTOR_TYPES[stored["type"]]
    vector = kind.of(map(_value, stored["data"]) if issubclass(kind, List) else stored["data"])
    attributes = stored.get("attributes", {})
    return vector.with_attributes({name: _value(item) for name, item in attributes.items()})
