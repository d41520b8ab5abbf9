"""What a check finds, and how it is reported."""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from rformula.values.text.number_text import counted

Kind = Literal["syntax", "package", "function", "argument", "dataset", "machine", "document"]


class Problem(NamedTuple):
    kind: Kind
    name: str
    message: str
    alternative: str | None = None
    stops: bool = True
    """Whether the run ends here, if it gets here."""


class Finding(NamedTuple):
    file: str
    line: int
    problem: Problem

    def __str__(self) -> str:
        problem = self.problem
        advice = f"; {problem.alternative}" if problem.alternative else ""
        level = "error" if problem.stops else "note"
        return f"{self.file}:{self.line}: {level}: {problem.message}{advice}"


def would_stop(findings: Sequence[Finding]) -> bool:
    return any(finding.problem.stops for finding in findings)


def verdict(findings: Sequence[Finding], file_count: int) -> str:
    errors = sum(finding.problem.stops for finding in findings)
    notes = f" ({counted(len(findings) - errors, 'note')})" if len(findings) > errors else ""
    subject = counted(errors, "problem") if errors else "nothing found that"
    return f"Checked {counted(file_count, 'file')}: {subject} would stop the run{notes}."


def as_text(findings: Sequence[Finding], file_count: int) -> str:
    return "\n".join([*map(str, findings), verdict(findings, file_count)])


def as_json(findings: Sequence[Finding], file_count: int) -> str:
    listed = [{"file": file, "line": line, **problem._asdict()} for file, line, problem in findings]
    summary = {"ok": not would_stop(findings), "verdict": verdict(findings, file_count)}
    return json.dumps({**summary, "files": file_count, "findings": listed}, indent=2)
