"""Write docs/functions.md from the registry: python tools/list_functions.py

With --names, print the functions instead, as tools/record_signatures.R reads them.
"""

import sys
import textwrap
from pathlib import Path

from rformula.interfaces.checking.script import is_out_of_scope
from rformula.runtime import registry

PAGE = Path(__file__).parent.parent / "docs" / "functions.md"
INTRODUCTION = """# Functions

What R code can call, by package. `?name` shows a function's arguments, and
[`rformula check`](porting.md#check) compares a script with this list. An argument that a function
does not take is an error that names it; the tables give those that are refused explicitly. Data sets
have [their own page](datasets.md). `python tools/list_functions.py` writes this one.
"""


def listed(names):
    text = ", ".join(f"`{name}`" for name in sorted(names, key=lambda name: (name.lower(), name)))
    return textwrap.fill(text, 100, break_long_words=False, break_on_hyphens=False)


def section(package, exports):
    offered = {
        name: export
        for name, export in exports.items()
        if export.kind == "constant" or (export.kind == "function" and not is_out_of_scope(name))
        if not (name.endswith(".default") and name.removesuffix(".default") in exports)
    }
    refusals = {
        name: export.load().binding.refused
        for name, export in sorted(offered.items())
        if export.kind == "function"
    }
    rows = [f"| `{name}` | {', '.join(refused)} |" for name, refused in refusals.items() if refused]
    table = ["", "| Function | Refused arguments |", "| --- | --- |", *rows] if rows else []
    return [f"## {package}", "", listed(offered), *table, ""] if offered else []


def page():
    packages = sorted(registry.packages().items(), key=lambda item: item[0].lower())
    lines = [line for package, exports in packages for line in section(package, exports)]
    left_out = listed(filter(is_out_of_scope, registry.functions()))
    return "\n".join([INTRODUCTION, *lines, "## Out of scope", "", left_out, ""])


def print_names():
    for export in sorted(registry.all_exports()):
        if export.kind == "function" and not is_out_of_scope(export.name):
            kind = "dispatches" if export.load().dispatch else "plain"
            print(export.package, export.name, kind, sep="\t")


if __name__ == "__main__":
    if "--names" in sys.argv:
        print_names()
    else:
        PAGE.write_text(page(), encoding="utf-8")
