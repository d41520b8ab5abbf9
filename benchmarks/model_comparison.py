"""The algae study's last experiment, in rformula and as a plain loop in GNU R.

    python benchmarks/model_comparison.py [algae_blooms.csv] [--repetitions 5]

Seven tasks, eight workflows and 5 x 10 folds make 2,800 fits and predictions. Both sides make the
same ones from the same seeds, and their scores are compared. Each side is timed as a whole
process, start-up included. Without a file, the data is simulated in the algae data's shape.

R needs rpart, e1071 and randomForest. Its loop stands in for performanceEstimation and DMwR,
which would add their own overhead.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

WORKFLOWS = (
    "lm", "svm", "rpartXse 0", "rpartXse 0.7", "rpartXse 1",
    "forest 200", "forest 500", "forest 700",
)  # fmt: skip
TOLERANCE = 1e-6

# The study's cleaning, which leaves its 218 training rows.
CLEAN = """
algae <- read.csv({path})
algae$size <- factor(algae$size, c("small", "medium", "large"))
algae$speed <- factor(algae$speed, c("low", "medium", "high"))
algae$season <- factor(algae$season, c("spring", "summer", "autumn", "winter"))
algae <- algae[rowSums(is.na(algae[1:11])) <= 2, ]
line <- coef(lm(PO4 ~ oPO4, na.omit(algae)))
algae$PO4[is.na(algae$PO4)] <- max(line[1] + line[2] * algae$oPO4, 0)
algae <- DMwR::knnImputation(algae, k = 10)[1:218, ]
"""

SIMULATE = """
set.seed(1)
n <- 218
algae <- data.frame(
  season = factor(sample(c("spring", "summer", "autumn", "winter"), n, TRUE)),
  size = factor(sample(c("small", "medium", "large"), n, TRUE)),
  speed = factor(sample(c("low", "medium", "high"), n, TRUE)),
  pH = round(rnorm(n, 8, 0.6), 2), oxygen = round(rnorm(n, 9, 2.4), 1))
for (j in 1:6) algae[[paste0("x", j)]] <- round(rlnorm(n, 3, 1.2), 3)
for (j in 1:7) {
  level <- 3 * log(algae[[5 + (j - 1) %% 6 + 1]]) + 4 * (algae$size == "small") + rnorm(n, -10, 6)
  algae[[paste0("a", j)]] <- round(pmax(level, 0)^1.3, 1)
}
"""

LOAD = """
algae <- read.csv("algae.csv")
for (j in 1:3) algae[[j]] <- factor(algae[[j]])
repetitions <- {repetitions}
"""

EXPERIMENT = """
library(performanceEstimation)
tasks <- lapply(12:18, function(j) {
  target <- names(algae)[j]
  PredTask(as.formula(paste(target, "~ .")), algae[c(1:11, j)], target, copy = TRUE)
})
workflows <- c(
  Workflow(learner = "lm", post = "onlyPos"),
  Workflow(learner = "svm", learner.pars = list(cost = c(10, 1, 0.1), gamma = 0.1)),
  workflowVariants(learner = "rpartXse", learner.pars = list(se = c(0, 0.7, 1))),
  workflowVariants(learner = "randomForest", learner.pars = list(ntree = c(200, 500, 700))))
results <- performanceEstimation(tasks, workflows, EstimationTask("nmse", CV(repetitions, 10)))
writeLines(sprintf("%.17g", results2table(results)$Score), "scores.txt")
"""

PLAIN_LOOP = """
suppressMessages({ library(rpart); library(e1071); library(randomForest) })
pruned_tree <- function(se) function(form, train) {
  tree <- rpart(form, train, cp = 0, minsplit = 6)
  table <- tree$cptable
  best <- which.min(table[, "xerror"])
  is_close <- table[, "xerror"] <= table[best, "xerror"] + se * table[best, "xstd"]
  prune(tree, table[which(is_close)[1], "CP"] + 1e-9)
}
forest <- function(ntree) function(form, train) randomForest(form, train, ntree = ntree)
learners <- c(
  function(form, train) lm(form, train),
  function(form, train) svm(form, train, cost = c(10, 1, 0.1), gamma = 0.1),
  lapply(c(0, 0.7, 1), pruned_tree), lapply(c(200, 500, 700), forest))
scores <- c()
for (j in 12:18) {
  task <- algae[c(1:11, j)]
  form <- as.formula(paste(names(algae)[j], "~ ."))
  size <- nrow(task) %/% 10
  for (w in seq_along(learners)) for (r in 1:repetitions) for (fold in 1:10) {
    set.seed(1234 * r)
    shuffled <- sample(nrow(task))
    held <- (fold - 1) * size + 1:size
    train <- task[shuffled[-held], ]
    test <- task[shuffled[held], ]
    predicted <- predict(learners[[w]](form, train), test)
    if (w == 1) predicted <- pmax(predicted, 0)
    scores <- c(scores, sum((test[[12]] - predicted)^2) / sum((test[[12]] - mean(train[[12]]))^2))
  }
}
writeLines(sprintf("%.17g", scores), "scores.txt")
"""

RFORMULA = [sys.executable, "-m", "rformula", "run"]


def run(command: list[str], script: str, folder: Path) -> tuple[float, float]:
    """The seconds on the clock, and those of processor time."""
    (folder / "script.R").write_text(script)
    before, began = os.times(), time.perf_counter()
    subprocess.run([*command, "script.R"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    elapsed, after = time.perf_counter() - began, os.times()
    return elapsed, sum(after[2:4]) - sum(before[2:4])


def main() -> int:
    parser = argparse.ArgumentParser(description=(__doc__ or "").split("\n")[0])
    parser.add_argument("algae", nargs="?", type=Path, help="the study's algae_blooms.csv")
    parser.add_argument("--repetitions", type=int, default=5, help="of the ten folds")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source = SIMULATE
        if options.algae:
            source = CLEAN.format(path=json.dumps(str(options.algae.resolve())))
        run(RFORMULA, source + 'write.csv(algae, "algae.csv", row.names = FALSE)', folder)
        # Kernels are compiled once for a computer, which is no part of the experiment.
        warm_up = EXPERIMENT.replace("CV(repetitions, 10)", "Holdout()")
        run(RFORMULA, LOAD.format(repetitions=1) + warm_up, folder)
        times, scores = {}, {}
        for side, command, script in (
            ("rformula", RFORMULA, EXPERIMENT),
            ("R", ["Rscript"], PLAIN_LOOP),
        ):
            times[side] = run(
                command, LOAD.format(repetitions=options.repetitions) + script, folder
            )
            scores[side] = np.loadtxt(folder / "scores.txt").reshape(7, len(WORKFLOWS), -1)
            print(f"{side:9}{times[side][0]:7.1f} s ({times[side][1]:.1f} s of processor time)")
    gaps = np.abs(scores["rformula"] / scores["R"] - 1).max(axis=(0, 2))
    ratio = times["R"][0] / times["rformula"][0]
    print(f"{scores['R'].size} fits on {os.cpu_count()} cores: {ratio:.1f} times as fast as R")
    print("Largest relative difference in a fold's score:")
    for workflow, gap in zip(WORKFLOWS, gaps, strict=True):
        print(f"  {workflow:13}{gap:.1e}")
    return int(not (gaps <= TOLERANCE).all())


if __name__ == "__main__":
    sys.exit(main())
