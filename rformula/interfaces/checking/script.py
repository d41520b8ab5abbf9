"""Checking one script or document, with the files that it sources."""

from collections.abc import Iterator
from pathlib import Path

from rformula.interfaces.checking.alternatives import (
    function_advice,
    package_advice,
    spelling_advice,
)
from rformula.interfaces.checking.arguments import argument_problems
from rformula.interfaces.checking.findings import Finding, Kind, Problem
from rformula.interfaces.checking.outline import Outline, Use, callee, is_false, name_of
from rformula.interfaces.checking.places import Places
from rformula.interfaces.documents.options import REFUSED_OPTIONS
from rformula.interfaces.documents.reading import (
    Chunk,
    Code,
    OtherKernelError,
    is_document,
    read_document,
)
from rformula.packages.base import out_of_scope
from rformula.packages.base.libraries import attached_by, is_available
from rformula.packages.methods import classes
from rformula.runtime import registry
from rformula.runtime.datasets import dataset_objects
from rformula.runtime.lacking import is_lacking
from rformula.values import Builtin, Call, RError, RValue
from rformula.values.errors import RSyntaxError

_ATTACHING = ("library", "require", "p_load")


class ScriptCheck:
    def __init__(self, name: str) -> None:
        self.outline = Outline()
        self.findings: list[Finding] = []
        self.attached = list(registry.STANDARD_PACKAGES)
        self.lacking: list[str] = []
        self.chunk_defaults: dict[str, RValue] = {}
        self.folders = [Path(name).parent, *([] if is_document(name) else [Path()])]
        self._read(name)
        self._read_sourced(name)

    def run(self) -> list[Finding]:
        places = Places(self.outline, self.folders)
        for check in (self._package_problems, lambda use: self._call_problems(use, places)):
            for use in self.outline.uses:
                source, line, _ = use.position
                self.findings += [Finding(source.name, line, problem) for problem in check(use)]
        files = list(dict.fromkeys(use.position.source.name for use in self.outline.uses))
        order = {name: place for place, name in enumerate(files)}
        return sorted(dict.fromkeys(self.findings), key=lambda x: (order.get(x.file, -1), x.line))

    def _read(self, name: str) -> None:
        try:
            document = read_document(name)
        except OtherKernelError:
            raise
        except RError as error:
            self._report(error, name, "document")
            return
        self.chunk_defaults |= document.defaults
        for part in document.parts:
            if isinstance(part, Chunk):
                self._read_chunk(part)
            else:
                for _, code in part.inline_code():
                    self._read_code(code, is_guarded=False)

    def _read_chunk(self, chunk: Chunk) -> None:
        options, code = {**self.chunk_defaults, **chunk.options}, chunk.code
        if is_false(options.get("eval")):
            return
        lacks = [f"the chunk option '{name}'" for name in REFUSED_OPTIONS if name in options]
        for what in lacks if chunk.language == "r" else [f"a {chunk.language} chunk"]:
            problem = Problem("document", what, f"{what} is not supported")
            self.findings.append(Finding(code.name, max(code.line - 1, 1), problem))
        if chunk.language == "r":
            self._read_code(code, is_guarded="error" in options and not is_false(options["error"]))

    def _read_code(self, code: Code, *, is_guarded: bool) -> None:
        start = len(self.outline.uses)
        try:
            for statement in code.statements():
                self.outline.add(statement, is_guarded=is_guarded)
        except RSyntaxError as error:
            self._report(error, code.name, "syntax", stops=not is_guarded)
        for use in self.outline.uses[start:]:
            if _sets_chunk_options(use.call):
                self.chunk_defaults |= {key: value for key, value in use.call.arguments() if key}

    def _report(self, error: RError, name: str, kind: Kind, *, stops: bool = True) -> None:
        kind = "syntax" if isinstance(error, RSyntaxError) else kind
        message = f"syntax error: {error.message}" if kind == "syntax" else error.message
        line = error.position.line if error.position else 1
        self.findings.append(Finding(name, line, Problem(kind, "", message, error.hint, stops)))

    def _read_sourced(self, name: str) -> None:
        places, seen = Places(self.outline, self.folders), {Path(name).resolve()}
        for use in self.outline.uses:  # it grows as files are read
            sourced = places.file_argument(use) if use.call.name == "source" else None
            path = places.find(sourced) if sourced else None
            if path and path.resolve() not in seen:
                seen.add(path.resolve())
                self._read(str(path))

    def _package_problems(self, use: Use) -> Iterator[Problem]:
        for package in self._packages_attached(use):
            self.attached += attached_by(package)
            if not is_available(package) and package not in self.lacking:
                self.lacking.append(package)
                yield _lacking_package(package, stops=False)

    def _packages_attached(self, use: Use) -> list[str]:
        call, function = use.call, callee(use.call)[1]
        if self.outline.applied_function(use) in _ATTACHING and not use.is_piped:
            return self.outline.strings(call.args[0], use)
        if function not in _ATTACHING:
            return []
        given = [value for key, value in call.arguments() if key in (None, "package")]
        given = given if function == "p_load" else given[:1]
        by_value = call.argument("character.only")
        if by_value is not None and not is_false(by_value):
            return [name for value in given for name in self.outline.strings(value, use)]
        return [name for name in map(name_of, given) if name]

    def _call_problems(self, use: Use, places: Places) -> Iterator[Problem]:
        call, (package, name) = use.call, callee(use.call)
        if call.name in ("::", ":::"):
            package, name = callee(Call(call))
            yield from self._name_problems(use, package, name or "")
        if name is None or call.name in ("::", ":::"):
            return
        if package is None and self.outline.defines(name, use):
            return
        tied = list(places.problems(use, name))
        yield from tied
        if any(problem.name == name for problem in tied):
            return
        yield from self._name_problems(use, package, name)
        if applied := self.outline.applied_function(use):
            yield from self._name_problems(use, None, applied)
        if name == "data" and not use.is_guarded:
            yield from _dataset_problems(call)
        if any(call.names) and (functions := self._functions(package, name)):
            yield from argument_problems(self.outline, use, functions)

    def _functions(self, package: str | None, name: str) -> list[Builtin]:
        """What the name could mean, given the packages that the script attaches."""
        if package is not None and not is_available(package):
            return []
        index = registry.packages()
        homes = [
            home
            for home in ([package] if package else self.attached)
            if name in index.get(home, ())
        ]
        found = map(registry.find_builtin, [f"{home}::{name}" for home in homes] or [name])
        return [function for function in found if function]

    def _lacking_home(self, package: str | None, name: str) -> str | None:
        """The package in which R would find the name, if ours lacks it there."""
        for home in [package] if package else reversed(self.attached):
            if is_lacking(home, name):
                return home
            if name in registry.packages().get(home, ()):
                break
        return None

    def _name_problems(self, use: Use, package: str | None, name: str) -> Iterator[Problem]:
        if package is not None and not is_available(package):
            problem = _lacking_package(package, stops=True)
            yield problem._replace(alternative=function_advice(name) or problem.alternative)
        elif package is None and self.outline.defines(name, use):
            return
        elif home := self._lacking_home(package, name):
            message = f"there is no function {name}() in rformula's {home}"
            yield Problem("function", name, message, function_advice(name))
        elif name in registry.functions():
            if is_out_of_scope(name):
                yield Problem("function", name, f"{name}() is outside what rformula runs")
        elif name not in registry.packages().get(package or "", ()):
            message, advice = f"there is no function {name}()", function_advice(name)
            if self.lacking and package is None:
                message += f", which may be from {' or '.join(self.lacking)}"
                yield Problem("function", name, message, advice)
            elif package or not use.is_guarded:
                advice = advice or spelling_advice(name, registry.functions(), "()")
                yield Problem("function", name, message, advice)
            elif advice:
                message += ", and the script catches the error"
                yield Problem("function", name, message, advice, stops=False)


def is_out_of_scope(name: str) -> bool:
    return registry.functions()[name].origin in (out_of_scope.__name__, classes.__name__)


def _sets_chunk_options(call: Call) -> bool:
    function = call.function
    if not (isinstance(function, Call) and function.name == "$" and len(function.args) == 2):
        return False
    return (callee(Call(function.args[0]))[1], name_of(function.args[1])) == ("opts_chunk", "set")


def _lacking_package(package: str, *, stops: bool) -> Problem:
    message = f"the package '{package}' is not supported"
    return Problem("package", package, message, package_advice(package), stops)


def _dataset_problems(call: Call) -> Iterator[Problem]:
    """R only warns of these, and fails where the data are used."""
    ours = [
        name
        for exports in registry.packages().values()
        for name, export in exports.items()
        if export.kind != "function"
    ]
    for name in (name_of(value) for key, value in call.arguments() if not key):
        is_bundle = name and any(
            dataset_objects(home, name) != [name] for home in registry.packages()
        )
        if name and name not in ours and name != "..." and not is_bundle:
            advice = spelling_advice(name, ours) or "save it from R, and read the file"
            yield Problem("dataset", name, f"there is no data set '{name}'", advice)
