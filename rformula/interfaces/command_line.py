"""The ``rformula`` command."""

import sys

from rformula.runtime.conditions import error_text
from rformula.runtime.frames import Quit
from rformula.runtime.interpreter import Interpreter
from rformula.values import RError


def main() -> int:
    import os
    from pathlib import Path

    mode, subject = sys.argv[1:3]
    interpreter = Interpreter()
    try:
        if mode == "-e":
            interpreter.run(subject, "<command>")
        else:
            interpreter.run(Path(subject).read_text(encoding="utf-8-sig"), subject)
    except Quit as request:
        return request.status
    except RError as error:
        if os.environ.get("RFORMULA_TRACEBACK") and error.__cause__:
            raise error.__cause__ from None
        interpreter.console.write_error("\n".join([error_text(error), *error.details(), ""]))
        return 1
    return 0
