"""Mistype R scripts at random, then check and run them, and list what goes wrong.

    python tools/fuzz_scripts.py [--typos 20] [--seed 1] SCRIPT.R ...

Before each statement runs, a few mistyped copies of it do: with a token dropped, doubled, swapped or
replaced, or an odd character put in. A fault is an internal error or a hang. Needs Linux or macOS.
"""

import argparse
import contextlib
import functools
import json
import random
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from faults import Fault, attempt, confine, quiet_session

from rformula.interfaces.checking.script import ScriptCheck
from rformula.syntax.parser import statements

TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"|[\w.]+|<<?-|%[^%\n]*%|\[\[|\S""")
ODD = [
    "(", ")", "[", "]", "[[", "{", "}", ",", ", ,", ";", "=", "<-", "->", "<<-", "~", "|>", "%>%", "$",
    "@", "::", ":", "!", "-", "?", "...", "..1", "_", "`", '"', "'", "\\", "#", "%", "if", "else",
    "for", "in", "function", "function()", "\\(x)", "return", "break", "next", "NULL", "NA", "Inf",
    "TRUE", "0", "1e999", "0x", "1i", "2L", '""', "``", "`a b`", '"\\ud800"', '"\\U7fffffff"',
    '"\\xff"', 'r"(', "\0", "\ufeff", "\xa0", "\u201c", "\u2212", "\r", "\u2028", "é", "\U0001f600",
]  # fmt: skip
ENDLESS = re.compile(r"\b(while|repeat|Sys\.sleep)\b")


def mistyped(text: str, words: list[str], chance: random.Random) -> str:
    spans = [found.span() for found in TOKEN.finditer(text)]
    start, end = chance.choice(spans)
    token, other = text[start:end], text[slice(*chance.choice(spans))]
    odd, word = chance.choice(ODD), chance.choice(words)
    typo = chance.choice(["", f"{token} {token}", other, other, word, word, odd, odd, odd + token])
    return text[:start] + typo + text[end:]


def checked(code: str) -> None:
    Path("mistyped.R").write_text(code, encoding="utf-8", newline="")
    ScriptCheck("mistyped.R").run()


def faults(script: Path, options: argparse.Namespace) -> Iterator[Fault]:
    text, chance = (
        script.read_text(encoding="utf-8"),
        random.Random(f"{options.seed} {script.name}"),
    )
    lines, words = text.split("\n"), re.findall(r"[\w.]+", text)
    starts = sorted({position.line - 1 for _, position in statements(text)})
    pieces = ["\n".join(lines[a:b]) for a, b in zip(starts, [*starts[1:], None], strict=True)]
    session = quiet_session(files=False)
    for piece in pieces:
        workspace = dict(session.global_env.bindings)
        count = int(options.typos / len(pieces) + chance.random())
        for code in [mistyped(piece, words, chance) for _ in range(count)]:
            for run in (checked, session.run)[: 1 if ENDLESS.search(code) else 2]:
                outcome = attempt(functools.partial(run, code), code, options.seconds)
                if isinstance(outcome, Fault):
                    yield outcome._replace(code=f"{script.name}: {code}")
            session.global_env.bindings.clear()
            session.global_env.bindings.update(workspace)
        attempt(functools.partial(session.run, piece), piece, options.seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scripts", nargs="+", type=lambda name: Path(name).resolve())
    parser.add_argument("--typos", type=int, default=20, help="for each script")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=5, help="of CPU time for each statement")
    options, places = parser.parse_args(), set()
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        confine(scratch)
        for script in options.scripts:
            for fault in faults(script, options):
                if fault.place not in places:
                    places.add(fault.place)
                    print(json.dumps(fault), flush=True)


if __name__ == "__main__":
    main()
