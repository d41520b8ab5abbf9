"""Handing the user's further arguments on to another R function."""

from collections.abc import Mapping
from typing import Any

from rformula.values import (
    Promise,
    RError,
    RValue,
)
from rformula.values.environments import quoted


def as_written(given: Mapping[str, Any]) -> dict[str, Any]:
    """As promises, by which a function knows that it must tell of those it has no use for."""
    return {
        name: Promise.evaluated(quoted(value), value) if isinstance(value, RValue) else value
        for name, value in given.items()
    }


def joined_arguments(own: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """The named arguments that a search sets itself, and the user's beside them."""
    if twice := [name for name in own if name in given]:
        raise RError(f'formal argument "{twice[0]}" matched by multiple actual arguments')
    return {**own, **as_written(given)}
