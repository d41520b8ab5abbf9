"""The files that ``rformula check`` is given, and its report on them."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from rformula.interfaces.checking.findings import Finding, Problem, as_json, as_text, would_stop
from rformula.interfaces.checking.script import ScriptCheck
from rformula.interfaces.documents.reading import DOCUMENT_SUFFIXES, OtherKernelError


def check(argv: Sequence[str]) -> int:
    """Print the report and return the exit status."""
    parser = argparse.ArgumentParser(
        "rformula check", description="List what would stop these scripts. Nothing is run."
    )
    parser.add_argument("paths", nargs="+", metavar="FILE_OR_FOLDER")
    parser.add_argument("--json", action="store_true", help="report as JSON")
    options = parser.parse_intermixed_args(argv)
    findings: list[Finding] = []
    count = 0
    for name in dict.fromkeys(name for path in options.paths for name in _files(path)):
        try:
            findings += ScriptCheck(name).run()
        except OtherKernelError as error:
            if name not in options.paths:
                continue
            findings.append(Finding(name, 1, Problem("document", "", error.message)))
        count += 1
    if not count:
        parser.error("found no .R, .Rmd, .qmd or R .ipynb file")
    findings = list(dict.fromkeys(findings))
    print((as_json if options.json else as_text)(findings, count))
    return int(would_stop(findings))


def _files(name: str) -> Iterator[str]:
    """A folder's hidden parts, such as .ipynb_checkpoints, are left out."""
    folder = Path(name)
    if not folder.is_dir():
        yield name
        return
    for path in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.suffix.lower() in (".r", *DOCUMENT_SUFFIXES) and path.is_file() and not is_hidden:
            yield str(path)
