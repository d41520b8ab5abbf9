"""Time one large regression forest in rformula, ranger and scikit-learn.

    python benchmarks/forest_peers.py

All three grow the same number of trees on the same data, with randomForest's defaults for the
predictors tried and the smallest node split, and score them out of bag. ranger needs Rscript.
"""

import os
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.ensemble import RandomForestRegressor

from rformula.runtime.interpreter import Interpreter
from rformula.values import as_double

WORKLOAD = Path(__file__).parent / "workloads" / "forest_regression_large.R"
TREES, MTRY, NODE_SIZE, REPEATS = 40, 6, 5, 3
THREADS = (1, 2)
RANGER = """
times <- replicate({repeats}, system.time(ranger::ranger(y ~ ., d, num.trees = {trees},
  mtry = {mtry}, min.node.size = {node_size}, num.threads = {threads}, verbose = FALSE)))
best <- times[, which.min(times[3, ])]
cat(best[3], best[1] + best[2])
"""

Timing = tuple[float, float]
"""Seconds on the clock and of the processor."""


def best_time(run: Callable[[], object]) -> Timing:
    timings = []
    for _ in range(REPEATS):
        clock, processor = time.perf_counter(), time.process_time()
        run()
        timings.append((time.perf_counter() - clock, time.process_time() - processor))
    return min(timings)


def time_scikit_learn(table: np.ndarray, threads: int) -> Timing:
    forest = RandomForestRegressor(
        TREES, max_features=MTRY, min_samples_split=NODE_SIZE + 1, oob_score=True, n_jobs=threads
    )
    return best_time(lambda: forest.fit(table[:, :-1], table[:, -1]))


def time_ranger(setup: str, threads: int) -> Timing | None:
    if shutil.which("Rscript") is None:
        return None
    timed = RANGER.format(
        repeats=REPEATS, trees=TREES, mtry=MTRY, node_size=NODE_SIZE, threads=threads
    )
    done = subprocess.run(["Rscript", "-"], input=setup + timed, capture_output=True, text=True)
    if done.returncode:
        return None
    clock, processor = map(float, done.stdout.split())
    return clock, processor


def main() -> None:
    setup, _, timed = WORKLOAD.read_text().partition("# timed")
    session = Interpreter()
    table = as_double(session.run(setup + "as.matrix(d)", echo_values=False)).shaped()
    ours = best_time(lambda: session.run(timed, echo_values=False))
    timings: dict[tuple[str, int], Timing | None] = {("rformula", 1): ours}
    for threads in THREADS:
        timings["ranger", threads] = time_ranger(setup, threads)
        timings["scikit-learn", threads] = time_scikit_learn(table, threads)
    print(f"{TREES} trees on {len(table)} x {table.shape[1] - 1}, {os.cpu_count()} cores\n")
    print("| Library | Threads | Seconds | CPU seconds | Times rformula's seconds |")
    print("| --- | --- | --- | --- | --- |")
    for (name, threads), timing in sorted(timings.items()):
        figures = "not installed | |"
        if timing:
            figures = f"{timing[0]:.2f} | {timing[1]:.2f} | {timing[0] / ours[0]:.1f}"
        print(f"| {name} | {threads} | {figures} |")


if __name__ == "__main__":
    main()
