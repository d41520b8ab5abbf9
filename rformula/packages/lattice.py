"""The one part of lattice that scripts call around caret's plots."""

from rformula.runtime.binding import Dots, Interpreter, r_function


@r_function("trellis.par.set", visibility="invisible")
def set_theme(interpreter: Interpreter, settings: Dots) -> None:
    """Say that the settings are not followed: our plots are base graphics."""
    interpreter.console.write_error(
        "Note: rformula draws lattice's plots with base graphics, and does not follow this theme\n"
    )
