"""Nothing depends on the locale."""

import os
import subprocess
import sys

SCRIPT = """
dir.create("données"); write.csv(data.frame(coût = "日本"), "données/é.csv", row.names = FALSE)
cat(list.files(recursive = TRUE, pattern = "é"), Sys.glob("d*/é*"), unlist(read.csv("données/é.csv")))
"""


def test_names_with_accents_in_the_c_locale(tmp_path):
    (tmp_path / "script.R").write_text(SCRIPT, encoding="utf-8")
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "rformula", "run", "script.R"]
    done = subprocess.run(command, cwd=tmp_path, env=plain, capture_output=True, check=True)
    assert done.stdout.decode() == "données/é.csv données/é.csv 日本"
