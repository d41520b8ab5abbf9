"""Reading objects that are plain R lists, as caret's and pROC's are, which scripts may edit."""

from collections.abc import Mapping
from typing import Any

from rformula.values import NULL, Double, List, RValue


class Fields:
    """``fields["name"]`` is NULL for one that is absent."""

    def __init__(self, value: RValue) -> None:
        self.value: Any = value

    def __getitem__(self, name: str) -> Any:
        return (self.value.get(name) if isinstance(self.value, List) else None) or NULL

    def one(self, name: str) -> Any:
        return self[name].to_list()[0] if len(self[name]) else None

    def many(self, name: str) -> list[Any]:
        return list(self[name].to_list()) if len(self[name]) else []


def named_numbers(numbers: Mapping[str, float]) -> Double:
    return Double.of(numbers.values(), numbers)
