"""What a module of package functions imports from the runtime."""

from rformula.runtime.arguments import Dots, LazyDots, Unread, Unsupported, unsupported_argument
from rformula.runtime.dispatch import no_method
from rformula.runtime.frames import CallSite
from rformula.runtime.interpreter import Interpreter
from rformula.runtime.parameters import site_call
from rformula.runtime.registry import r_constant, r_function

__all__ = [
    "CallSite", "Dots", "Interpreter", "LazyDots", "Unread", "Unsupported", "no_method",
    "r_constant", "r_function", "site_call", "unsupported_argument",
]  # fmt: skip
