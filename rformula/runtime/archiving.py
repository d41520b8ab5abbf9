"""How a session's own objects go into R's files, and come back.

A fit, or any other record, is saved as the list that R would give, so R can open it. What rformula
needs in order to use it again goes in an attribute.
"""

import contextlib

from rformula.files.rds import BUILTIN_MARK
from rformula.files.rds.outlines import outline, rebuild
from rformula.models.fit import Fit
from rformula.runtime.interpreter import Interpreter
from rformula.runtime.model_calls import as_record
from rformula.runtime.registry import find_builtin
from rformula.values import (
    MISSING,
    NULL,
    Builtin,
    Call,
    Character,
    Closure,
    Environment,
    List,
    Promise,
    Record,
    RValue,
    Symbol,
    UnsupportedError,
    as_character,
    as_list,
)
from rformula.values.attributes import drop_attributes
from rformula.values.language import DOTS

_FIT = "rformula.fit"


class Archivist:
    """Implements `files.rds.reader.Host`."""

    def __init__(self, interpreter: Interpreter) -> None:
        self.interpreter = interpreter

    def stand_in(self, value: Record | Builtin) -> RValue:
        if isinstance(value, Builtin):
            return self._closure_for(value)
        if value.inherits("family"):
            return self._family(value)
        try:
            return _with_outline(value)
        except UnsupportedError as problem:
            if isinstance(value.payload, Fit):
                raise
            kind = (value.classes or ["list"])[0]
            self.interpreter.warn(f"only the fields of this '{kind}' are saved: {problem.message}")
            return List(value.data, value.attributes)

    def _forwarding(self, target: RValue) -> Closure:
        """``function(...) target(...)``."""
        return Closure({"...": MISSING}, Call(target, [DOTS]), self.interpreter.global_env)

    def _closure_for(self, builtin: Builtin) -> RValue:
        name = f"{builtin.package}::{builtin.name}"
        if getattr(find_builtin(name), "python", None) is not builtin.python:
            problem = (
                f"rformula cannot save the function '{builtin.name}', which was made at run time"
            )
            self.interpreter.warn(problem)
            body = Call.to("stop", Character.of([problem]))
            return Closure({"...": MISSING}, body, self.interpreter.global_env)
        closure = self._forwarding(Call.to("::", Symbol(builtin.package), Symbol(builtin.name)))
        return closure.with_attributes(builtin.attributes).with_attr(
            BUILTIN_MARK, Character.of([name])
        )

    def _family(self, family: Record) -> List:
        """Each function becomes code that finds it again, such as ``binomial("logit")$linkinv``."""
        name = as_character(family.get("family") or NULL).data[0]
        maker = Call.to(name, link=family.get("link") or NULL)
        maker = maker.with_argument("variance", family.get("varfun"))
        items = [
            self._forwarding(Call.to("$", maker, Symbol(field)))
            if isinstance(item, Builtin)
            else item
            for field, item in family.items()
        ]
        return List.of(items).with_attributes(family.attributes)

    def environment(self, package: str | None) -> Environment:
        search_path = self.interpreter.search_path
        return search_path.base_env if package == "base" else search_path.global_env

    def function(self, name: str) -> RValue:
        """One that we lack is an error only when it is called."""
        return find_builtin(name) or self._forwarding(Symbol(name))

    def promise(self, expr: RValue, env: Environment) -> Promise:
        return self.interpreter.promise(expr, env)

    def restore(self, items: List, is_ours: bool) -> RValue:
        """R may have changed the fields of a fit that it saved again, so that one stays a list."""
        extra = items.attr(_FIT)
        if extra is None or not is_ours:
            return items.with_attr(_FIT, None)
        saved, changed, names = as_list(extra).data
        try:
            payload = rebuild(saved)
            record = as_record(payload) if isinstance(payload, Fit) else Record(payload, {}, [])
        except (ValueError, AttributeError, ImportError) as problem:
            kind = (items.classes or ["list"])[0]
            raise UnsupportedError(
                f"this '{kind}' fit was saved by another version of rformula",
                hint=f"Fit it again ({problem}).",
            ) from None
        fields = dict(zip(names.data, items.data, strict=True))
        record.fields = record.fields or dict(fields)
        for name in changed.data:
            record = record.with_field(name, fields.get(name, NULL))
        record.fields = {name: record.fields.get(name) or fields[name] for name in fields}
        return record.with_attributes(drop_attributes(items, _FIT))


def _with_outline(record: Record) -> List:
    items: dict[str, RValue] = dict.fromkeys(record.fields, NULL)
    for place, name in enumerate(record.fields):
        with contextlib.suppress(UnsupportedError):  # reading it stays an error after loading
            items[name] = record.element(place)
    extra = List.of(
        [outline(record.payload), Character.of(record.overwritten), Character.of(items)]
    )
    return List.of(items.values()).with_attributes({**(record.attributes or {}), _FIT: extra})
