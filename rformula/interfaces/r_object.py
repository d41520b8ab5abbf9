"""An R value that has no natural Python form, such as a summary, a formula or a function."""

import html
from typing import Any

from rformula.runtime.interpreter import Interpreter
from rformula.values import Environment, List, RValue
from rformula.values.frames import is_frame

_TABLE_FIELDS = ("coefficients", "cptable", "importance", "table")


class RObject:
    """Prints as R prints it. ``obj["name"]`` is R's ``obj[["name"]]``; a function can be called."""

    def __init__(self, value: RValue, interpreter: Interpreter) -> None:
        self.r_value = value
        self._interpreter = interpreter

    def _apply(self, function: str | RValue, /, *args: Any, **named: Any) -> RValue:
        """Call an R function on Python arguments; underscores in their names become dots."""
        from rformula.interfaces.conversion import to_r

        interpreter = self._interpreter
        with interpreter.active():
            values = [to_r(arg) for arg in args]
            options = {name.replace("_", "."): to_r(arg) for name, arg in named.items()}
            return interpreter.call(function, *values, **options)

    def _converted(self, value: RValue) -> Any:
        from rformula.interfaces.conversion import to_python

        return to_python(value, self._interpreter)

    def __str__(self) -> str:
        with self._interpreter.active(), self._interpreter.capturing() as pieces:
            self._interpreter.print_value(self.r_value)
        return "".join(pieces).removesuffix("\n")

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"

    def __getitem__(self, name: str) -> Any:
        value = self.r_value
        found = value.get(name) if isinstance(value, List | Environment) else None
        if found is None:
            raise KeyError(name)
        return self._converted(found)

    def keys(self) -> list[str]:
        """The names of the object's fields."""
        value = self.r_value
        if isinstance(value, Environment):
            return list(value.bindings)
        return (value.names or []) if isinstance(value, List) else []

    def __call__(self, *args: Any, **named: Any) -> Any:
        return self._converted(self._apply(self.r_value, *args, **named))

    def to_pandas(self) -> Any:
        """The object's table: an anova table, a summary's coefficients, a table of counts."""
        from rformula.interfaces.conversion import to_pandas

        table = self.r_value
        if isinstance(table, List) and not is_frame(table):
            fields = filter(None, map(table.get, _TABLE_FIELDS))
            table = next(fields, None) or (table.element(0) if len(table) == 1 else table)
        return to_pandas(table, self._interpreter)


class Report(RObject):
    """What a function such as ``summary`` of a tree prints, kept with the value it returns."""

    def __init__(self, value: RValue, interpreter: Interpreter, text: str) -> None:
        super().__init__(value, interpreter)
        self._text = text.removesuffix("\n")

    def __str__(self) -> str:
        return self._text

    __repr__ = __str__
