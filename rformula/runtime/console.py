"""Where a session's text goes. Each interface supplies its own."""

import errno
import sys
from collections.abc import Sequence

from rformula.runtime.conditions import Notice

_LISTED_WARNINGS = 10


class Console:
    """Writes as Rscript does."""

    is_interactive = False

    def write(self, text: str) -> None:
        try:
            sys.stdout.write(text)
        except UnicodeEncodeError as problem:  # a host program's stream need not be UTF-8
            encoding = sys.stdout.encoding or problem.encoding
            sys.stdout.write(text.encode(encoding, "backslashreplace").decode(encoding))
        except OSError as problem:  # Windows calls a closed pipe an invalid argument
            raise (BrokenPipeError() if problem.errno == errno.EINVAL else problem) from None

    def write_error(self, text: str) -> None:
        sys.stdout.flush()
        sys.stderr.write(text)

    def show_warnings(self, notices: Sequence[Notice]) -> None:
        self.write_error(warnings_text(notices))


def warnings_text(notices: Sequence[Notice], most: int = _LISTED_WARNINGS) -> str:
    if len(notices) == 1:
        return f"Warning message:\n{notices[0]}\n"
    listed = [f"{place}: {notice}\n" for place, notice in enumerate(notices[:most], 1)]
    more = len(notices) - most
    return "".join(["Warning messages:\n", *listed, f"... and {more} more\n" if more > 0 else ""])
