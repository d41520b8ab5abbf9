"""The priors, losses and split rule of a classification tree."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from rformula.kernels import kernel_array
from rformula.models.rpart.layout import Response
from rformula.values import Array, List, RError, RValue, as_character, as_double, to_value, warn
from rformula.values.numerics.summation import grouped_totals, total

_PARTS = ("prior", "loss", "split")


@dataclass(frozen=True, eq=False)
class Classes:
    """Arrays cover the levels up to the last that occurs in the data, as in R."""

    levels: list[str]
    weights: Array
    total_weight: float
    prior: Array
    loss: Array
    """By true and predicted class."""
    information: bool
    given: tuple[str, ...] | None
    """Which parts ``parms`` had; None without it."""

    def response(self, labels: Array, weights: Array, is_weighted: bool) -> Response:
        shares = np.bincount(labels, weights) / np.cumsum(weights)[-1]
        expected_losses = self.prior[:, None] * self.loss
        whole = np.cumsum(expected_losses)[-1]
        with np.errstate(all="ignore"):
            search = np.cumsum(expected_losses, axis=1)[:, -1] / (whole * shares)
            search, prior = (np.where(shares > 0, x, 0.0) for x in (search, self.prior / shares))
        loss = kernel_array(self.loss, np.float64)
        lightest = float(weights[weights > 0].min(initial=1) * search[search > 0].min(initial=1))
        values = labels.astype(np.float64)
        return Response(
            values, weights, is_weighted, search, lightest, prior, loss, self.information
        )

    def probabilities(self, counts: Array) -> Array:
        """By node and class, from the nodes' class counts."""
        joint = counts * (self.prior / np.maximum(self.weights, 1))
        with np.errstate(all="ignore"):
            return np.asarray(joint / total(joint, axis=1)[:, None])


def learn_classes(levels: list[str], labels: Array, weights: Array, parms: Any) -> Classes:
    count = int(labels.max()) + 1
    class_weights = grouped_totals(weights, labels, count)
    parts = {} if parms is None else _named_parts(to_value(parms))
    with np.errstate(all="ignore"):
        prior = (
            _prior(parts["prior"], count)
            if "prior" in parts
            else class_weights / total(class_weights)
        )
    loss = _loss(parts["loss"], count) if "loss" in parts else 1 - np.eye(count)
    rule = as_character(parts["split"]).to_list() if "split" in parts else ["gini"]
    full_rule = _completed(rule[0], ("gini", "information"))
    if full_rule is None:
        warn(f'split = "{rule[0]}" is neither "gini" nor "information"; as in R, "gini" is used')
    given = None if parms is None else tuple(parts)
    return Classes(
        levels, class_weights, total(weights), prior, loss, full_rule == "information", given
    )


def _completed(start: str, names: tuple[str, ...]) -> str | None:
    return next((name for name in names if start and name.startswith(start)), None)


def _named_parts(parms: RValue) -> Mapping[str, RValue]:
    if not isinstance(parms, List):
        raise RError("Parameter argument must be a list")
    if parms.names is None:
        raise RError("The parms list must have names")
    parts = {}
    for name, value in parms.items():
        if (full_name := _completed(name, _PARTS)) is None:
            raise RError(f"'parms' component not matched: {name}")
        if len(value):
            parts[full_name] = value
    return parts


def _prior(given: RValue, count: int) -> Array:
    prior = as_double(given).data
    if total(prior) != 1:
        raise RError("Priors must sum to 1")
    if (prior < 0).any():
        raise RError("Priors must be >= 0")
    if len(prior) != count:
        raise RError("Wrong length for priors")
    return prior


def _loss(given: RValue, count: int) -> Array:
    if len(given) != count**2:
        raise RError("Wrong length for loss matrix")
    loss = as_double(given).data.reshape((count, count), order="F")
    if loss.diagonal().any():
        raise RError("Loss matrix must have zero on diagonals")
    if not (loss >= 0).all():
        raise RError("Loss matrix cannot have negative elements")
    if not loss.any(axis=1).all():
        raise RError("Loss matrix has a row of zeros")
    return loss
