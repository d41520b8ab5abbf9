"""Parts of R that rformula leaves out. Each says so, instead of being an unknown function."""

from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.values import UnsupportedError


@r_function("system", "system2", "shell", "pipe")
def shell_command(site: CallSite, dots: LazyDots) -> None:
    raise UnsupportedError(f"{site.name}(): rformula does not run shell commands")


@r_function(".C", ".Call", ".External", ".Fortran", ".Internal", "dyn.load")
def compiled_code(site: CallSite, dots: LazyDots) -> None:
    raise UnsupportedError(f"{site.name}(): rformula does not run compiled extensions")


@r_function("lockBinding", "lockEnvironment", "makeActiveBinding")
def special_binding(site: CallSite, dots: LazyDots) -> None:
    raise UnsupportedError(f"{site.name}(): rformula has no locked or active bindings")


@r_function("browser", "debug", "debugonce", "trace", "tracemem")
def debugger(site: CallSite, dots: LazyDots) -> None:
    raise UnsupportedError(f"{site.name}(): rformula has no debugger")
