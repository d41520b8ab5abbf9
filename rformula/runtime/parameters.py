"""How a Python signature takes an R call.

Parameters are R's formals in R's order. Underscores become dots (``na_rm`` is ``na.rm``,
``_data`` is ``.data``) and a trailing one is dropped (``from_``). One without a default is
required. Annotations choose the conversion (`runtime.conversion`), except for these:

    Context, Interpreter   not an R argument: the running session
    CallSite               not an R argument: the call as written, and the caller's environment
    Promise                the argument unevaluated
    Dots, LazyDots         R's ``...``; the parameters after it match by exact name only
    Unread                 a ``...`` that R never reads either; its arguments get a note
    Unsupported            an argument of R's that we refuse, unless it is given R's default

Without ``Dots``, any argument that matches no parameter is refused by name.
"""

import functools
import inspect
import typing
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from rformula.runtime.arguments import Dots, LazyDots, Unread, Unsupported, unsupported_argument
from rformula.runtime.frames import CallSite
from rformula.runtime.matching import (
    arguments_as_written,
    match_arguments,
    matched_call,
    unused_message,
)
from rformula.runtime.r_exports import formals_in_r, type_in_r
from rformula.runtime.suppliers import REQUIRED, Parameter, Supplier, after_forcing, supplier_for
from rformula.syntax.deparser import SIMPLE, deparse_line
from rformula.values import (
    MISSING,
    Builtin,
    Call,
    Context,
    Function,
    RError,
    RValue,
    UnsupportedError,
)
from rformula.values.environments import expression_of
from rformula.values.language import ArgumentNames

Visibility = Literal["visible", "invisible", "keep"]
_MAX_PLANS = 64


class Plan(NamedTuple):
    """How to fill the Python parameters for one shape of call."""

    positional: tuple[Supplier, ...]
    keywords: tuple[tuple[str, Supplier], ...]


class Binding:
    """A registered Python function's side of R calls. The signature is read on first use."""

    def __init__(
        self,
        python: Callable[..., Any],
        visibility: Visibility,
        snake_case: bool,
        rename: Mapping[str, str],
        lacks: tuple[str, ...],
        in_dots: tuple[str, ...] = (),
        forces: tuple[str, ...] = (),
    ) -> None:
        self.python = python
        self.visible = None if visibility == "keep" else visibility == "visible"
        self.snake_case = snake_case
        self.rename = rename
        self.lacks = lacks
        self.in_dots = in_dots
        self.forces = forces
        self.plans: dict[ArgumentNames, Plan] = {}

    @functools.cached_property
    def parameters(self) -> list[Parameter]:
        hints = typing.get_type_hints(self.python)
        return [
            Parameter(
                name,
                self._r_name(name, hints[name]),
                hints[name],
                parameter.default,
                parameter.kind is parameter.KEYWORD_ONLY,
            )
            for name, parameter in inspect.signature(self.python).parameters.items()
        ]

    @functools.cached_property
    def formals(self) -> list[str]:
        """R's names for the arguments, refused ones included."""
        return [*(p.name for p in self.parameters if p.name), *self.lacks]

    @functools.cached_property
    def refused(self) -> list[str]:
        held = [p.name for p in self.parameters if p.name and p.annotation == Unsupported]
        return [*held, *self.lacks]

    def type_name(self, builtin: Builtin) -> str:
        return type_in_r(builtin.package, builtin.name)

    def pickled(self, builtin: Builtin) -> tuple[Any, ...]:
        """A registered function is pickled by name."""
        from rformula.runtime.registry import find_builtin

        return find_builtin, (f"{builtin.package}::{builtin.name}",)

    def _r_name(self, name: str, annotation: Any) -> str | None:
        if annotation in (Context, CallSite) or getattr(annotation, "is_interpreter", False):
            return None
        if annotation in (Dots, LazyDots, Unread):
            return "..."
        if name in self.rename:
            return self.rename[name]
        dotted = "." + name[1:] if name.startswith("_") else name
        dotted = dotted.removesuffix("_")
        return dotted if self.snake_case else dotted.replace("_", ".")

    def plan(self, site: CallSite) -> Plan:
        match = match_arguments(self.formals, site.names)
        sources = dict(zip(self.formals, match.sources, strict=True))
        function = getattr(site.function, "name", "")
        for name in self.refused:
            if (source := sources[name]) is not None and not is_default_in_r(
                site.function, name, expression_of(site.args[source])
            ):
                raise unsupported_argument(function, name)
        extra = [place for place in match.extra if site.args[place] is not MISSING]
        if extra and "..." not in self.formals:
            takes = ", ".join(name for name in self.formals if name not in self.refused)
            is_slip = isinstance(site.function, Builtin) and is_unused_in_r(
                site.function, site.names
            )
            raise (RError if is_slip else UnsupportedError)(
                unused_message(site.args, site.names, extra),
                hint=f"rformula's {function}() takes: {takes or 'no arguments'}.",
            )
        suppliers = [
            (p, supplier_for(p, sources, match, site.names, drops_gaps=bool(self.in_dots)))
            for p in self.parameters
        ]
        places = {site.names[place]: (place,) for place in match.extra}
        places |= {name: (place,) for name, place in sources.items() if place is not None}
        groups = (match.extra if name == "..." else places.get(name, ()) for name in self.forces)
        if first := [place for group in groups for place in group]:
            suppliers[0] = suppliers[0][0], after_forcing(first, suppliers[0][1])
        plan = Plan(
            tuple(supplier for p, supplier in suppliers if not p.keyword_only),
            tuple(
                (p.python_name, supplier)
                for p, supplier in suppliers
                if p.keyword_only and not _is_defaulted(p, sources)
            ),
        )
        # A plan that passed over empty arguments would pass over real ones with the same names.
        passed_over = any(sources[name] is not None for name in self.refused) or (
            match.extra and "..." not in self.formals
        )
        if len(self.plans) < _MAX_PLANS and not passed_over:
            self.plans[site.names] = plan
        return plan


def site_call(site: CallSite) -> Call:
    """``match.call()`` for the running builtin: the call that a model keeps and prints."""
    binding: Binding = site.function.binding  # type: ignore[attr-defined]
    return matched_call(site.call, binding.formals, arguments_as_written(site), site.names)


def is_unused_in_r(builtin: Builtin, names: ArgumentNames) -> bool:
    """Whether R would stop at such arguments too, so that the script may catch the error."""
    formals = list(formals_in_r(builtin.package, builtin.name))
    return bool(formals and "..." not in formals and match_arguments(formals, names).extra)


def is_default_in_r(function: Function, name: str, expr: RValue) -> bool:
    """Whether the argument is left empty, or spells out the constant that R defaults to."""
    if expr is MISSING or not isinstance(function, Builtin):
        return expr is MISSING
    text = deparse_line(expr, SIMPLE)
    default = formals_in_r(function.package, function.name).get(name)
    return {"T": "TRUE", "F": "FALSE"}.get(text, text) == default


def _is_defaulted(parameter: Parameter, sources: Mapping[str, int | None]) -> bool:
    name = parameter.name
    is_ordinary = name is not None and name != "..."
    return is_ordinary and sources[name or ""] is None and parameter.default is not REQUIRED
