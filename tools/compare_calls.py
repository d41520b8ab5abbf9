"""Vary the working calls of R scripts, and compare each result with GNU R's.

    python tools/compare_calls.py options|awkward [--only MODULE,...] [--each 1] SCRIPT.R ...

`options` gives each argument of R's function other values: the other flag, each choice, a nearby
number. It must then be honoured or refused. `awkward` makes each data argument empty, missing, named,
a factor or a matrix. Needs R, and Linux or macOS.
"""

import argparse
import collections
import contextlib
import difflib
import functools
import hashlib
import json
import os
import random
import re
import shutil
import subprocess
import tempfile
import traceback
from pathlib import Path

from faults import Fault, attempt, confine, quiet_session
from spoil_calls import DATA, NEVER, apply_builtin, parsed

from rformula.cache import cache_folder
from rformula.files.connections import FileConnection
from rformula.files.locations import temporary_folder
from rformula.packages.base.connections import ConnectionTable
from rformula.runtime import calls, compiler, registry
from rformula.runtime.frames import Jump
from rformula.runtime.matching import match_arguments
from rformula.syntax.deparser import deparse, deparse_line
from rformula.syntax.parser import statements
from rformula.values import MISSING, Call, RError, UnsupportedError
from rformula.values.environments import expression_of

R_SIDE = Path(__file__).with_suffix(".R").read_text(encoding="utf-8")
# With the real home, where R may keep its packages. Its children hang once OpenMP has threads.
R_ENVIRONMENT = {**os.environ, "OMP_THREAD_LIMIT": "1"}
VECTORS = [
    "X[0]", "X[1]", "replace(X, 2, NA)", "replace(X, TRUE, NA)", "factor(X)", "as.matrix(X)",
    "setNames(X, paste0('n', seq_along(X)))", "NULL", "NA",
]  # fmt: skip
AWKWARD = {
    "numbers": [*VECTORS, "replace(X, 1, NaN)", "cbind(a = X, b = X)"],
    "vector": VECTORS,
    "list": ["X[0]", "X[1]", "replace(X, 1, NA)", "unname(X)", "NULL"],
    "table": [
        "X[0, , drop = FALSE]", "X[1, , drop = FALSE]", "X[, 1, drop = FALSE]", "as.matrix(X)",
        "{x <- X; x[2, ] <- NA; x}", "{x <- X; x[, 1] <- NA; x}", "{x <- X; x[, ncol(x)] <- NaN; x}",
        "{x <- X; x[[1]] <- factor(x[[1]]); x}",
    ],
    "other": [],
}  # fmt: skip
KIND = parsed(
    """function(x) if (length(dim(x)) == 2) "table" else if (length(dim(x)) > 2) "other"
    else if (is.numeric(x)) "numbers" else if (is.atomic(x) && length(x)) "vector"
    else if (is.list(x) && !is.object(x)) "list" else "other" """.replace("\n", "")
)
# Variants that write must not leave their files to the script's later calls.
KEEPING_FILES = """local({{
  files <- function() list.files(c(".", tempdir()), all.files = TRUE, full.names = TRUE, recursive = TRUE)
  kept <- sapply(files(), function(x) readBin(x, "raw", file.size(x)), simplify = FALSE)
  {}
  unlink(setdiff(files(), names(kept)), expand = FALSE)
  for (name in names(kept)) writeBin(kept[[name]], name)
}})"""
TEMPORARY = re.compile(re.escape(tempfile.gettempdir()) + r"/R?tmp\w+(/file[0-9a-f]+)?")
AGREEING = ("same", "refused", "no such value")


def answer_of_r(script):
    """What R prints. It is kept, since a comparison is run again after each fix."""
    kept = cache_folder() / "answers" / hashlib.sha256(script.encode()).hexdigest()
    if not kept.exists():
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(DATA, Path(folder, "data"))
            Path(folder, "calls.R").write_text(script, encoding="utf-8")
            done = subprocess.run(
                ["Rscript", "calls.R"], cwd=folder, env=R_ENVIRONMENT, input=b"",
                capture_output=True, check=False,
            )  # fmt: skip
        kept.parent.mkdir(exist_ok=True)
        kept.write_bytes(done.stdout)
    return kept.read_bytes().decode(errors="replace")


def in_child(job):
    """The lines that the job yields, from a process of its own."""
    with tempfile.TemporaryFile("w+") as results:
        if (child := os.fork()) == 0:
            try:
                for result in job():
                    print(json.dumps(result), file=results, flush=True)
            except Exception:
                traceback.print_exc()
            finally:
                os._exit(0)
        os.waitpid(child, 0)
        results.seek(0)
        return [json.loads(line) for line in results]


def files_in(folders):
    found = (path for folder in folders for path in Path(folder).rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in found}


def restore(folders, kept):
    """Put the files back as they were, and tell whether any had changed."""
    found = files_in(folders)
    changed = [path for path in found | kept if found.get(path) != kept.get(path)]
    for path in changed:
        if path in kept:
            path.write_bytes(kept[path])
        else:
            path.unlink()
    return bool(changed)


def is_writing(session):
    """A sink would take R's answers, and a child process moves its parent's place in a file."""
    files = (x for x in session.state(ConnectionTable).values() if isinstance(x, FileConnection))
    return bool(session.sinks) or any(x.mode and x.can_write for x in files)


def without_noise(text):
    """Without addresses and temporary names, nor the layout and file times beside those names."""
    text, count = TEMPORARY.subn("<temporary>", re.sub("<environment: 0x[0-9a-f]+>", "", text))
    if count:
        text = re.sub(r'(?<=")\s+\[\d+\](?= "<temporary>)', "", text)
        text = re.sub(" +", " ", re.sub(r"[-\d]{10} [:\d]{8}", "<time>", text))
    return text


def verdict(ours, theirs, mode):
    ours, theirs = map(without_noise, (ours, theirs))
    we_stop, r_stops = ("\n@error " in text for text in (ours, theirs))
    if ours == theirs:
        return "same"
    if "\n@fault " in ours or "\n@refused " in ours:
        return "fault" if "\n@fault " in ours else "refused"
    if r_stops and mode == "options":
        return "no such value"
    if we_stop or r_stops:
        return "wording" if we_stop == r_stops else "we stop" if we_stop else "R stops"
    same_value = ours.partition("\n@warning ")[0] == theirs.partition("\n@warning ")[0]
    return "warning" if same_value else "other value"


class Comparison:
    def __init__(self, options):
        self.options = options
        self.uses = collections.Counter()
        self.counts = collections.Counter()
        self.sites = []

    def watch(self, session, site):
        """Stands in for `calls.apply_builtin`."""
        result = apply_builtin(session, site)
        module = site.function.python.__module__.removeprefix("rformula.packages.")
        is_wanted = module.startswith(tuple(self.options.only.split(",")))
        if is_wanted and site.call.position and site.env is session.global_env:
            self.sites.append(site)
        return result

    def with_options(self, _, site, alternatives):
        formals = site.function.binding.formals
        sources = dict(zip(formals, match_arguments(formals, site.names).sources, strict=True))
        annotations = {x.name: str(x.annotation) for x in site.function.binding.parameters}
        args = list(map(expression_of, site.args))
        for name, values in alternatives.get((site.function.package, site.function.name), []):
            place = sources.get(name)
            guesses = ["TRUE", "FALSE"] if "bool" in annotations.get(name, "") else ["2"]
            for value in map(parsed, values or guesses):
                if place is None and name not in site.names:
                    yield Call(site.call.function, [*args, value], (*site.names, name))
                elif place is not None and site.names[place]:
                    changed = [*args[:place], value, *args[place + 1 :]]
                    yield Call(site.call.function, changed, site.names)

    def with_awkward(self, session, site, _):
        args = list(map(expression_of, site.args))
        for place, was in enumerate(args):
            try:
                kind = session.evaluate(Call(KIND, [was], (None,)), site.env).data[0]
                size = session.evaluate(Call.to("length", was), site.env).data[0]
            except (RError, Jump):  # not data: it has a meaning only inside the call
                continue
            is_data = was is not MISSING and (size > 1 or place == 0)
            for text in AWKWARD[kind] if is_data else []:
                with_was = Call.to("list", X=Call.to("quote", was))
                value = session.evaluate(Call.to("substitute", parsed(text), with_was), site.env)
                changed = [*args[:place], value, *args[place + 1 :]]
                yield Call(site.call.function, changed, site.names)

    def outcomes(self, session, site, alternatives):
        """The call as it stands and then its variants, each with what we print."""
        vary = self.with_options if self.options.mode == "options" else self.with_awkward
        with session.active():
            variants = [site.call, *vary(session, site, alternatives)]
        for call in variants:
            text = "\n".join(deparse(call))
            session.console.pieces.clear()
            refusals = []

            def run(text=text, refusals=refusals):
                try:
                    session.run(f'.show_call(r"--({text})--")')
                except UnsupportedError as refusal:
                    refusals.append(f"\n@refused {refusal.message}")

            found = attempt(run, text, 10)
            faults = [f"\n@fault {found.what} {found.place}"] if isinstance(found, Fault) else []
            printed = "".join(session.console.pieces + refusals + faults)
            yield text, printed
            if call is site.call and ("\n@error " in printed or refusals):
                return

    def compare(self, path, alternatives):
        session = quiet_session(files=True)
        session.console.write_error = lambda _: None
        session.run(R_SIDE)
        script, batches = [R_SIDE, "options(device = function(...) pdf(NULL))"], []
        for statement, _ in statements(path.read_text(encoding="utf-8"), path.name):
            self.sites.clear()
            script.append("\n".join(deparse(statement)))
            session.run(script[-1])
            for site in list(self.sites):
                name = site.function.name
                if self.uses[name] >= self.options.each or name in NEVER or is_writing(session):
                    continue
                folders = [os.getcwd(), temporary_folder(session)]
                kept = files_in(folders)
                ours = in_child(functools.partial(self.outcomes, session, site, alternatives))
                template = KEEPING_FILES if restore(folders, kept) else "{}"
                self.uses[name] += len(ours) > 1
                if len(ours) > 1:
                    texts = ", ".join(f'r"--({text})--"' for text, _ in ours)
                    script.append(template.format(f".show_calls(c({texts}))"))
                    batches.append((name, ours))
        answers = answer_of_r("\n".join(script)).split("\n@@ \n") if batches else []
        if len(answers) <= len(batches) > 0:
            print(f"R stopped early in {path}")
        for (name, ours), answer in zip(batches, answers, strict=False):
            self.report(f"{path.parent.name}/{path.stem}: {name}", ours, answer)

    def report(self, title, outcomes, answer):
        answers = answer.split("\n@@ ")[1:]
        for (text, printed), answered in zip(outcomes, answers, strict=False):
            ours, theirs = (x.removeprefix("\n@@ ").removeprefix(text) for x in (printed, answered))
            kind = verdict(ours, theirs, self.options.mode)
            self.counts[kind] += 1
            if kind not in AGREEING or kind in self.options.also:
                lines = [
                    x
                    for x in difflib.ndiff(theirs.split("\n")[:300], ours.split("\n")[:300])
                    if x[2:]
                ]
                print(f"[{kind}] {title}: {deparse_line(parsed(text))[:240]}")
                for sign, who in (("-", "R "), ("+", "us")):
                    for line in [x for x in lines if x[0] == sign][: self.options.lines]:
                        print(f"    {who} {line[2:150]}")
            if kind not in AGREEING and text == outcomes[0][0]:
                print("    (the script's own call, so its variants are left out)")
                return


def functions_in(modules):
    prefixes = tuple(f"rformula.packages.{name}" for name in modules.split(","))
    chosen = (x for x in registry.all_exports() if x.origin.startswith(prefixes))
    return sorted(x for x in chosen if x.kind == "function")


def alternatives_in_r(modules):
    exports = functions_in(modules)
    columns = (
        json.dumps([getattr(x, field) for x in exports])[1:-1] for field in ("package", "name")
    )
    listing = answer_of_r(R_SIDE + ".list_alternatives(c({}), c({}))".format(*columns))
    found = collections.defaultdict(list)
    for package, function, name, *values in (line.split("\t") for line in listing.splitlines()):
        found[package, function].append((name, list(filter(None, values))))
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=["options", "awkward"])
    parser.add_argument("scripts", nargs="+", type=lambda name: Path(name).resolve())
    parser.add_argument("--only", default="", help="modules under packages/, such as stats.glm,car")
    parser.add_argument("--each", type=int, default=1, help="calls to vary for each function")
    parser.add_argument("--seed", type=int, default=1, help="orders the scripts")
    parser.add_argument("--lines", type=int, default=2, help="of each difference to show")
    parser.add_argument("--also", action="append", default=[], choices=AGREEING, help="show these")
    parser.add_argument("--unreached", action="store_true", help="list the functions not called")
    options = parser.parse_args()
    alternatives = alternatives_in_r(options.only) if options.mode == "options" else {}
    comparison = Comparison(options)
    calls.apply_builtin = compiler.apply_builtin = comparison.watch
    random.Random(options.seed).shuffle(options.scripts)
    for script in options.scripts:
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            confine(scratch)
            shutil.copytree(DATA, "data")
            with contextlib.suppress(RError, Jump):  # some scripts need data that we lack
                comparison.compare(script, alternatives)
    if options.unreached:
        names = {x.name.removesuffix(".default") for x in functions_in(options.only)}
        print(
            "Not reached:", *sorted(names - {x.removesuffix(".default") for x in comparison.uses})
        )
    print(len(+comparison.uses), "functions:", dict(+comparison.counts))


if __name__ == "__main__":
    main()
