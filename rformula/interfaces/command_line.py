"""The ``rformula`` command."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence

import rformula.interfaces.one_thread  # noqa: F401
from rformula import __version__
from rformula.interfaces.documents.reading import is_document, read_text
from rformula.plots.destinations import Destination, PageFiles
from rformula.plots.devices import Devices
from rformula.runtime.conditions import error_report
from rformula.runtime.frames import Quit
from rformula.runtime.interpreter import Interpreter
from rformula.values import RError

_USAGE = """rformula run FILE [options] [ARGUMENT ...]
       rformula check [--json] FILE_OR_FOLDER ...
       rformula -e CODE [options] [ARGUMENT ...]
       rformula [options]
       rformula warmup"""

_COMMANDS = """commands:
  run FILE     run an R script, .Rmd, .qmd or R notebook, and print what Rscript prints
  check FILE   list what would stop the run, without running anything
  warmup       compile the numerical kernels now, instead of on first use
  (none)       open the R prompt, or run piped input

Further arguments go to commandArgs(); so does everything after --args."""

_INTERRUPTED = 130
_PLOT_DPI = 100


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "rformula",
        _USAGE,
        "Run R's modelling language without R.",
        _COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("-e", dest="code", action="append", help="run this R code; may be repeated")
    parser.add_argument(
        "-o", dest="output", metavar="FILE", help="write the run as a .html page or .ipynb notebook"
    )
    parser.add_argument(
        "--data", metavar="FILE", help="a CSV file for models that name no data; also `data`"
    )
    plots = parser.add_mutually_exclusive_group()
    plots.add_argument("--plots", metavar="DIR", help="write numbered PNGs there, not Rplots.pdf")
    plots.add_argument(
        "--no-plots", action="store_true", help="draw only into files that the script names"
    )
    parser.add_argument("--cluster", metavar="ADDRESS", help="run experiments on this Dask cluster")
    parser.add_argument("--version", action="version", version=f"rformula {__version__}")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    if argv is None:  # the process is ours: collections in imports and at exit cost a small run 25%
        gc.set_threshold(50_000, 20, 100)
        atexit.register(gc.freeze)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
    interpreter = Interpreter()
    try:
        try:
            status = _dispatch(interpreter, list(sys.argv[1:] if argv is None else argv))
        finally:  # as in R, what was drawn before an error is kept
            with interpreter.active():
                interpreter.state(Devices).close_all()
        sys.stdout.flush()
    except Quit as request:
        return request.status
    except RError as error:
        if os.environ.get("RFORMULA_TRACEBACK") and error.__cause__:
            raise error.__cause__ from None
        interpreter.console.write_error(error_report(error))
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # the reader, such as head, has what it wanted
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _dispatch(interpreter: Interpreter, argv: list[str]) -> int:
    if argv[:1] == ["check"]:
        from rformula.interfaces.checking.command import check

        return check(argv[1:])
    parser = _parser()
    own_count = argv.index("--args") if "--args" in argv else len(argv)
    options, words = parser.parse_known_args(argv[:own_count])
    script = None
    if options.code is None and words:
        if words == ["warmup"]:
            return _warm_up()
        if words[0] != "run" or len(words) < 2:
            parser.error("expected `run FILE`, `check FILE`, `-e CODE` or `warmup`")
        script, words = words[1], words[2:]
    if options.output is not None and (script is None or options.no_plots or options.plots):
        parser.error("-o goes with `run FILE`, and puts the plots into its own file")
    passed = [*map(_as_text, words), *map(_as_text, argv[own_count + 1 :])]
    interpreter.command_args = [
        "rformula",
        *([f"--file={script}"] if script else []),
        *(["--args", *passed] if passed else []),
    ]
    if options.no_plots or options.plots is not None:
        interpreter.state(Devices).send_to(_plot_destination(interpreter, options.plots))
    if options.cluster:
        from rformula.runtime.side_sessions import use_cluster

        use_cluster(interpreter, options.cluster)
    if options.data:
        _load_default_data(interpreter, options.data)
    if script is not None and (is_document(script) or options.output is not None):
        from rformula.interfaces.documents.rendering import render

        render(interpreter, script, options.output)
    elif script is not None:
        interpreter.run(read_text(script), script)
    elif options.code is not None:
        interpreter.run(_as_text("\n".join(options.code)), "<command>")
    else:
        from rformula.interfaces.repl import interact

        return interact(interpreter, show_plots=not options.no_plots and options.plots is None)
    return 0


def _as_text(argument: str) -> str:
    """Bytes that the locale could not decode are read as UTF-8, as scripts are."""
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "surrogateescape")


def _plot_destination(interpreter: Interpreter, name: str | None) -> Destination:
    if name is None:
        return Destination()
    try:
        (folder := interpreter.path(name)).mkdir(parents=True, exist_ok=True)
    except OSError as problem:
        raise RError(f"cannot create the folder '{name}': {problem.strerror}") from None
    return PageFiles(folder, "Rplot%03d.png", "png", _PLOT_DPI)


def _load_default_data(interpreter: Interpreter, name: str) -> None:
    from rformula.files.sniffing import read_any_table

    with interpreter.active():
        try:
            interpreter.default_data = read_any_table(interpreter.path(name))
        except RError as error:
            error.hint = (
                error.hint or f"--data takes no options; use read.csv() on '{name}' instead."
            )
            raise
    interpreter.global_env.set("data", interpreter.default_data)


def _warm_up() -> int:
    from rformula.kernels import compile_all

    compile_all(lambda module: print(f"compiling {module}", file=sys.stderr))
    return 0
