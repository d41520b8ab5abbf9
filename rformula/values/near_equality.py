"""``all.equal``: how two values differ, in R's words. An empty list means that they do not."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from rformula.values.attributes import class_of, get_attribute
from rformula.values.base import NULL, RValue
from rformula.values.coercion import as_character, as_double, as_list, as_logical
from rformula.values.context import Context
from rformula.values.environments import Environment
from rformula.values.factors import is_factor
from rformula.values.functions import Closure, Function
from rformula.values.language import Call, Symbol
from rformula.values.numerics.summation import total
from rformula.values.operators.reductions import present
from rformula.values.text.number_text import number_text
from rformula.values.vectors import (
    Atomic,
    Character,
    Complex,
    Double,
    Integer,
    List,
    Logical,
    Vector,
)

TOLERANCE = 2**-26


@dataclass(frozen=True)
class Comparison:
    ctx: Context
    nested: Callable[[RValue, RValue, "Comparison"], list[str]]
    """Compares two parts, by a user's method if there is one."""
    tolerance: float = TOLERANCE
    scale: Double | None = None
    count_equal: bool = False
    check_attributes: bool = True
    check_names: bool = True
    check_class: bool = True
    use_names: bool = True
    format_error: RValue | None = None
    """An R function of the error and its kind."""
    check_environment: bool = True
    errors: list[tuple[float, str]] = field(default_factory=list)
    """Gathers each mean difference that is computed, and its kind."""

    def differences(self, target: RValue, current: RValue) -> list[str]:
        if is_factor(target):
            return self._factors(target, current)
        if target is NULL:
            kind = self._data_class(current)
            return [] if current is NULL else [f"target is NULL, current is {kind}"]
        if isinstance(target, Closure) and isinstance(current, Closure) and self.check_environment:
            inner = replace(self, check_environment=False)  # an environment may hold its function
            return self._code(target, current) + inner.differences(target.env, current.env)
        if isinstance(target, Call | Symbol | Function):
            return self._code(target, current)
        if isinstance(target, Environment):
            if not isinstance(current, Environment):
                return ["'current' is not an environment"]
            if target is current:
                return []
            target, current = (self.ctx.call("as.list", x, True, True) for x in (target, current))
        if isinstance(target, List):
            return self._lists(target, current)
        return self.vector_differences(target, current)

    def vector_differences(self, target: RValue, current: RValue) -> list[str]:
        found = self.attribute_differences(target, current) if self.check_attributes else []
        kinds = [self._data_class(x) for x in (target, current)]
        if self.check_class and kinds[0] != kinds[1]:
            return [*found, f"target is {kinds[0]}, current is {kinds[1]}"]
        if isinstance(target, Integer | Double | Complex) and isinstance(current, Atomic):
            return self._numbers(target, current, found)
        if isinstance(target, Atomic) and isinstance(current, Atomic):
            found = found if len(target) == len(current) else _without_lengths(found)
            return found + _exact_differences(target, current)
        return found

    def _mode(self, value: RValue) -> str:
        return str(as_character(self.ctx.call("mode", value)).data[0])

    def _data_class(self, value: RValue) -> str:
        return class_of(value)[0] if value.is_object or value.attr("dim") else self._mode(value)

    def _numbers(self, target: Vector, current: Vector, found: list[str]) -> list[str]:
        is_complex = isinstance(target, Complex)
        if len(target) != len(current):
            kind = "Complex" if is_complex else "Numeric"
            return [
                *_without_lengths(found),
                f"{kind}: lengths ({len(target)}, {len(current)}) differ",
            ]
        if mismatch := _missing_mismatch(target, current):
            return found + mismatch
        x, y = (v.data if isinstance(v, Complex) else as_double(v).data for v in (target, current))
        differs = ~target.is_na() & (x != y)
        if not differs.any():
            return found
        count = len(x) if self.count_equal else differs.sum()
        error = total(np.abs(x - y)[differs] / count)
        if self.scale is None:
            size = total(np.abs(x[~target.is_na() if self.count_equal else differs]) / count)
            is_relative = np.isfinite(size) and size > self.tolerance
            error, kind = (error / size, "relative") if is_relative else (error, "absolute")
        else:
            scale = np.resize(self.scale.data, len(x))[differs]
            error = total(np.abs(x - y)[differs] / (count * scale))
            kind = "absolute" if (np.abs(scale - 1) < 1e-7).all() else "scaled"
        self.errors.append((float(error), kind))
        if error <= self.tolerance:
            return found
        shown = number_text(float(error), self.ctx.option("digits"))
        if self.format_error is not None:
            shown = "".join(as_character(self.ctx.call(self.format_error, float(error), kind)).data)
        return [*found, f"Mean {kind} {'Mod ' * is_complex}difference: {shown}"]

    def _factors(self, target: RValue, current: RValue) -> list[str]:
        if not is_factor(current):
            return ["'current' is not a factor"]
        found = self.attribute_differences(target, current) if self.check_attributes else []
        texts = as_character(target), as_character(current)
        missing = (Logical.from_mask(x.is_na()) for x in texts)
        if count := as_logical(self.ctx.call("!=", *missing)).is_true().sum():
            return [*found, "1, NA mismatch" if count == 1 else f"{count} NA mismatches"]
        return found + _exact_differences(*map(present, texts))

    def _code(self, target: RValue, current: RValue) -> list[str]:
        modes = [self._mode(x) for x in (target, current)]
        texts = [
            "\n".join(as_character(self.ctx.call("deparse", x)).data) for x in (target, current)
        ]
        found = [f"Modes of target, current: {', '.join(modes)}"] * (modes[0] != modes[1])
        if texts[0] == texts[1]:
            return found
        if target.inherits("formula"):
            return ["formulas differ in contents"]
        if texts[1].startswith(texts[0]):
            return [*found, "target is a subset of current"]
        if texts[0].startswith(texts[1]):
            return [*found, "current is a subset of target"]
        return [*found, "target, current do not match when deparsed"]

    def _lists(self, target: List, current: RValue) -> list[str]:
        found = self.attribute_differences(target, current) if self.check_attributes else []
        is_plain = isinstance(current, Atomic) and not current.dim and not is_factor(current)
        if not (is_plain or isinstance(current, List)):
            return [*found, "current is not list-like"]
        others = as_list(current)
        if len(target) != len(others):
            found = _without_lengths(found)
            shared = min(len(target), len(others))
            found.append(f"Length mismatch: comparison on first {shared} components")
        pairs = zip(target.items(), others.items(), strict=False)
        for place, ((name, item), (other_name, other)) in enumerate(pairs, 1):
            label = f"“{name}”" if self.use_names and name and name == other_name else place
            found += [f"Component {label}: {line}" for line in self.nested(item, other, self)]
        return found

    def attribute_differences(self, target: RValue, current: RValue) -> list[str]:
        found = []
        if self._mode(target) != self._mode(current):
            found.append(f"Modes: {self._mode(target)}, {self._mode(current)}")
        if len(target) != len(current):
            found.append(f"Lengths: {len(target)}, {len(current)}")
        names, other_names = (
            get_attribute(x, "names") if len(x) else NULL for x in (target, current)
        )
        if self.check_names and isinstance(names, Vector) and isinstance(other_names, Vector):
            found += [f"Names: {line}" for line in _exact_differences(names, other_names)]
        elif self.check_names and names is not other_names:
            sides = ("current", "target") if names is NULL else ("target", "current")
            found.append("names for {} but not for {}".format(*sides))
        stored = [_other_attributes(x) for x in (target, current)]
        if any(map(len, stored)):
            lines = replace(self, check_attributes=True, check_names=True).differences(*stored)
            found += [f"Attributes: < {line} >" for line in lines]
        return found


def _without_lengths(lines: list[str]) -> list[str]:
    return [line for line in lines if "Lengths" not in line]


def _other_attributes(value: RValue) -> RValue:
    """A list of all but the names; NULL only if there are no attributes at all."""
    names = sorted(set(value.attributes or ()) - {"names"}, key=str.lower)
    others = List.of([get_attribute(value, name) for name in names], names or None)
    return others if value.attributes else NULL


def _missing_mismatch(target: Vector, current: Vector) -> list[str]:
    ours, theirs = target.is_na(), current.is_na()
    message = f"'is.NA' value mismatch: {theirs.sum()} in current {ours.sum()} in target"
    return [message] if (ours != theirs).any() else []


def _exact_differences(target: Vector, current: Vector) -> list[str]:
    found, is_text = [], isinstance(target, Character)
    if len(target) != len(current):
        shared = min(len(target), len(current))
        how = (
            f"string compare on first {shared}"
            if is_text
            else f"comparison on first {shared} components"
        )
        found.append(f"Lengths ({len(target)}, {len(current)}) differ ({how})")
        target, current = target.like(target.data[:shared]), current.like(current.data[:shared])
    if mismatch := _missing_mismatch(target, current):
        return found + mismatch
    if count := int((~target.is_na() & (target.data != current.data)).sum()):
        found.append(f"{count} {'string' if is_text else 'element'} mismatch{'es' * (count > 1)}")
    return found
