"""``rformula run`` on a document, or with ``-o``."""

from pathlib import Path

from rformula.files.storage import write_bytes
from rformula.interfaces.documents.reading import is_document, read_document
from rformula.interfaces.documents.running import Runner
from rformula.plots.destinations import is_writable
from rformula.runtime.interpreter import Interpreter
from rformula.values import RError


def render(interpreter: Interpreter, name: str, output: str | None) -> None:
    """The output file is replaced only once the whole document has run."""
    document = read_document(name)
    target = None if output is None else _checked_target(name, output)
    if is_document(name):  # as in knitr and Jupyter
        interpreter.working_directory = Path(name).absolute().parent
    folder = interpreter.working_directory
    report = Runner(interpreter, collects=target is not None).run(document)
    if target is None:
        return
    interpreter.working_directory = folder
    with interpreter.active():
        if target.suffix.lower() == ".ipynb":
            from rformula.interfaces.documents.notebook import python_notebook

            text = python_notebook(report)
        else:
            from rformula.interfaces.documents.web_page import web_page

            text = web_page(interpreter, report, name)
        write_bytes(target, str(output), text.encode("utf-8", "replace"))


def _checked_target(name: str, output: str) -> Path:
    target = Path(output).absolute()
    if target.suffix.lower() not in (".html", ".ipynb"):
        raise RError(f"-o writes .html or .ipynb files, not '{output}'")
    if target.exists() and target.samefile(name):
        raise RError(f"-o would overwrite '{name}' itself")
    if not is_writable(target):
        raise RError(f"cannot write the file '{output}'")
    return target
