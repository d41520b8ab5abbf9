"""``readline`` and ``Sys.setlocale``, which scripts written at the prompt often keep."""

from rformula.runtime.binding import Interpreter, r_function
from rformula.values import UnsupportedError


@r_function("readline")
def readline(ctx: Interpreter, prompt: str = "") -> str:
    """As in Rscript, the answer is empty."""
    if ctx.console.is_interactive:
        raise UnsupportedError("rformula's readline() cannot ask at the prompt")
    ctx.write(f"{prompt}\n")
    return ""


@r_function("Sys.setlocale")
def set_locale(ctx: Interpreter, category: str = "LC_ALL", locale: str = "") -> str:
    """Dates and sorting are always English. Another locale gets R's warning for a missing one."""
    is_english = locale.lower().startswith(("en_", "english")) or not locale
    if is_english or (locale in ("C", "POSIX") and category not in ("LC_ALL", "LC_COLLATE")):
        return locale or "en_US.UTF-8"
    ctx.warn(f'request to set locale to "{locale}" cannot be honored')
    return ""
