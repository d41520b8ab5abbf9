"""Reading the data sets that packages ship: ``packages/<package>/data/<name>.json.gz``.

A value is ``{"type": typeof, "data": [...], "attributes": {name: value}}``, with null for NA.
Unlike ``.rds``, it loads without importing pandas. ``tools/export_datasets.R`` writes the files,
and beside them ``index.json``, which says how ``data()`` treats the package.
"""

import functools
from pathlib import Path
from typing import Any

from rformula.values import NULL, Call, List, RValue, Symbol
from rformula.values.environments import EMPTY_ENV
from rformula.values.vectors import VECTOR_TYPES

DATA_SUFFIX = ".json.gz"


@functools.cache
def load_dataset(path: str) -> RValue:
    import gzip
    import json

    with gzip.open(path, "rt", encoding="utf-8") as stream:
        return _value(json.load(stream))


def dataset_objects(package: str, name: str) -> list[str]:
    """The objects that ``data(name)`` loads: ``state`` gives state.abb, state.area and more."""
    return list(_index(package)["bundles"].get(name, [name]))


def has_lazy_data(package: str) -> bool:
    """Whether attaching the package shows its data sets. Without it they need ``data()``."""
    return bool(_index(package)["lazy"])


@functools.cache
def _index(package: str) -> Any:
    import json

    path = Path(__file__).parent.parent / "packages" / package / "data" / "index.json"
    return json.loads(path.read_bytes()) if path.exists() else {"lazy": True, "bundles": {}}


def _value(stored: dict[str, Any]) -> RValue:
    type_name = stored["type"]
    if type_name == "NULL":
        return NULL
    if type_name == "environment":
        return EMPTY_ENV  # only formulas that describe a set's layout have one
    if type_name == "symbol":
        return Symbol(stored["data"][0])
    kind = VECTOR_TYPES.get(type_name, List)
    items = kind.of(map(_value, stored["data"]) if issubclass(kind, List) else stored["data"])
    attributes = {name: _value(item) for name, item in stored.get("attributes", {}).items()}
    if type_name == "language":
        parts = List(items.data).with_attr("names", attributes.pop("names", None))
        return Call.from_list(parts, attributes)
    return items.with_attributes(attributes)
