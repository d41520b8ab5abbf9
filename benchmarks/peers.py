"""Time rformula's ways in from Python beside statsmodels, scikit-learn and pandas.

    python benchmarks/peers.py [TASK ...]

Each way of doing a task runs in a process of its own, on the same pandas frame, once to warm up
and then up to five times; the least time counts. Peak memory is that of the whole process, with the
frame. Each way ends in a few numbers, which must agree with those of the task's first way.
"""

import contextlib
import importlib
import io
import json
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from processes import agree, print_header, print_row, run_process

import rformula as rf

REPEATS, BUDGET = 5, 1.5
Way = Callable[[Any], Any]


class Task(NamedTuple):
    about: str
    data: Callable[[], Any]
    ways: dict[str, Way]
    """rformula's come first."""
    tolerance: float = 1e-6


def library(name: str) -> Any:
    """Imported late, so that no process counts the memory of another's library."""
    return importlib.import_module(name)


def numbers(rows: int, columns: int, *, binary: bool = False) -> pd.DataFrame:
    random = np.random.default_rng(1)
    frame = pd.DataFrame({f"x{k}": random.normal(size=rows) for k in range(columns)})
    score = frame["x0"] - 0.5 * frame["x1"] + random.logistic(size=rows)
    return frame.assign(y=(score > 0).astype(float) if binary else score)


def labelled(rows: int) -> pd.DataFrame:
    sites = np.array([f"site{k:03}" for k in range(200)])
    return numbers(rows, 4).assign(site=np.random.default_rng(2).choice(sites, rows))


def csv_file() -> str:
    path = Path("table.csv")
    labelled(200_000).round(6).to_csv(path, index=False)
    return str(path)


def formula(frame: pd.DataFrame) -> str:
    return "y ~ " + " + ".join(frame.columns.drop("y"))


def split(frame: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    return frame.drop(columns="y"), frame["y"]


def by_magic(code: str) -> Way:
    """A notebook cell that takes the frame as ``d`` and leaves ``result``."""

    def run(frame: pd.DataFrame) -> Any:
        shell = library("IPython.core.interactiveshell").InteractiveShell.instance()
        shell.extension_manager.load_extension("rformula")
        shell.user_ns["d"] = frame
        with contextlib.redirect_stdout(io.StringIO()):
            shell.run_cell_magic("R", "-i d -o result", f"result <- {code}")
        return shell.user_ns["result"]

    return run


def slope(estimator: Any, frame: pd.DataFrame) -> float:
    """Of the prediction along the first column."""
    x, y = split(frame)
    points = pd.DataFrame(np.eye(2, x.shape[1], -1), columns=x.columns)
    return float(np.diff(estimator.fit(x, y).predict(points))[0])


def repeated(times: int, way: Way) -> Way:
    return lambda data: [way(data) for _ in range(times)][-1]


def tree_error(estimator: Any, frame: pd.DataFrame) -> float:
    x, y = split(frame)
    return float(np.mean((estimator.fit(x, y).predict(x) - y) ** 2))


LINEAR: dict[str, Way] = {
    "rformula, Python API": lambda d: rf.lm(formula(d), d).coef["x0"],
    "rformula, scikit-learn adapter": lambda d: slope(rf.Regressor("lm()"), d),
    "rformula, notebook magic": by_magic("coef(lm(y ~ ., d))[['x0']]"),
    "statsmodels, formula API": lambda d: (
        library("statsmodels.formula.api").ols(formula(d), d).fit().params["x0"]
    ),
    "scikit-learn": lambda d: slope(library("sklearn.linear_model").LinearRegression(), d),
}
LOGISTIC: dict[str, Way] = {
    "rformula, Python API": lambda d: rf.glm(formula(d), d, family="binomial").coef["x0"],
    "statsmodels, formula API": lambda d: (
        library("statsmodels.formula.api").logit(formula(d), d).fit(disp=0).params["x0"]
    ),
    "scikit-learn, no standard errors": lambda d: (
        library("sklearn.linear_model").LogisticRegression(C=np.inf, tol=1e-8).fit(*split(d))
    ).coef_[0, 0],
}
TREE: dict[str, Way] = {
    "rformula, scikit-learn adapter": lambda d: tree_error(
        rf.Regressor("rpart(cp = 0, maxdepth = 8, xval = 0, maxcompete = 0, maxsurrogate = 0)"), d
    ),
    "scikit-learn": lambda d: tree_error(
        library("sklearn.tree").DecisionTreeRegressor(
            max_depth=8, min_samples_split=20, min_samples_leaf=7
        ),
        d,
    ),
}
GROUPS: dict[str, Way] = {
    "rformula, Python API": lambda d: rf.evaluate(
        "library(dplyr); d %>% group_by(site) %>% summarise(m = mean(y), s = sd(y))", d=d
    )[["m", "s"]].sum(),
    "pandas": lambda d: d.groupby("site")["y"].agg(["mean", "std"]).sum(),
}
READING: dict[str, Way] = {
    "rformula, Python API": lambda path: rf.evaluate("sum(read.csv(path)$y)", path=path),
    "pandas": lambda path: pd.read_csv(path)["y"].sum(),
    "pandas, Arrow engine": lambda path: pd.read_csv(path, engine="pyarrow")["y"].sum(),
}
TASKS = {
    "lm_large": Task("Least squares, 1,000,000 x 30", lambda: numbers(1_000_000, 30), LINEAR),
    "lm_small": Task(
        "100 least-squares fits, 200 x 10",
        lambda: numbers(200, 10),
        {name: repeated(100, way) for name, way in LINEAR.items()},
    ),
    "glm": Task(
        "Logistic regression, 500,000 x 30",
        lambda: numbers(500_000, 30, binary=True),
        LOGISTIC,
        1e-5,
    ),
    # scikit-learn splits on single-precision copies of the predictors.
    "tree": Task(
        "A regression tree of depth 8, 100,000 x 20", lambda: numbers(100_000, 20), TREE, 1e-3
    ),
    "groups": Task(
        "Mean and sd of 200 groups, 1,000,000 rows", lambda: labelled(1_000_000), GROUPS
    ),
    "read_csv": Task("Reading a CSV file, 200,000 x 6", csv_file, READING),
}


def time_one(task: Task, way: Way) -> None:
    """Print the least time, and the way's numbers."""
    data, times = task.data(), list[float]()
    result = way(data)
    while len(times) < REPEATS and sum(times) < BUDGET:
        start = time.perf_counter()
        way(data)
        times.append(time.perf_counter() - start)
    print(json.dumps([min(times), *np.ravel(result).tolist()]))


def main(names: list[str]) -> int:
    print_header(["Task", "Way"], ["Seconds", "Times the first way's", "Peak MB"])
    all_agree = True
    for name in names or TASKS:
        task, first = TASKS[name], None
        for way in task.ways:
            with tempfile.TemporaryDirectory() as folder:
                done = run_process([sys.executable, __file__, "--one", name, way], folder)
            seconds, *check = figures = json.loads(done.output.splitlines()[-1])
            first = first or figures
            ratio = f"{seconds / first[0]:.2f}"
            if not agree(check, first[1:], task.tolerance):
                all_agree, ratio = False, f"results differ: {check} against {first[1:]}"
            print_row(task.about, way, f"{seconds:.3f}", ratio, f"{done.megabytes:.0f}")
    return int(not all_agree)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        time_one(TASKS[sys.argv[2]], TASKS[sys.argv[2]].ways[sys.argv[3]])
    else:
        sys.exit(main(sys.argv[1:]))
