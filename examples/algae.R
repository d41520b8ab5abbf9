# Which learner best predicts algae from a river's chemistry? Impute, model, then compare.
#
#   rformula run examples/algae.R algae_blooms.csv
#
# The file is the COIL 1999 data: season, size and speed, eight measurements, and the
# frequencies a1 to a7. Without it, the script makes up data of the same shape.
library(DMwR)
library(performanceEstimation)
library(randomForest)

simulated_rivers <- function(n = 340) {
  pick <- function(...) factor(sample(c(...), n, replace = TRUE))
  pollution <- rnorm(n)
  dissolved <- function(typical) round(typical * exp(0.6 * pollution + rnorm(n, sd = 0.5)), 2)
  rivers <- data.frame(
    season = pick("spring", "summer", "autumn", "winter"),
    size = pick("small", "medium", "large"),
    speed = pick("low", "medium", "high"),
    mxPH = round(rnorm(n, 8, 0.5), 2), mnO2 = round(rnorm(n, 9 - pollution, 1.5), 1),
    Cl = dissolved(30), NO3 = dissolved(2), NH4 = dissolved(100),
    oPO4 = dissolved(40), PO4 = dissolved(100), Chla = dissolved(5)
  )
  for (k in 1:7) {
    thriving <- (k - 4) * pollution + 3 * (rivers$size == "small") + rnorm(n, 2, 2)
    rivers[[paste0("a", k)]] <- round(pmax(3 * thriving, 0), 1)
  }
  for (column in c("mxPH", "Cl", "PO4", "Chla")) rivers[sample(n, 10), column] <- NA
  rivers
}

set.seed(1999)
path <- commandArgs(trailingOnly = TRUE)
if (length(path)) {
  rivers <- read.csv(path[1], stringsAsFactors = TRUE)
} else {
  cat("No file was given, so these rivers are simulated.\n")
  rivers <- simulated_rivers()
}

# Drop the samples that lack most, and fill the other gaps from the ten most similar rivers.
# Only the predictors take part, so that no target leaks into them.
rivers <- rivers[rowSums(is.na(rivers)) <= 2, ]
predictors <- knnImputation(rivers[1:11], k = 10)
with_target <- function(name) cbind(predictors, rivers[name])

# One target by hand.
formula(step(lm(a1 ~ ., data = with_target("a1")), trace = 0))
rpartXse(a1 ~ ., with_target("a1"), se = 1)

# Three targets by cross-validation. An NMSE under 1 beats guessing the mean.
tasks <- lapply(c("a1", "a2", "a7"), function(name) {
  PredTask(reformulate(".", name), with_target(name), name, copy = TRUE)
})
learners <- c(
  Workflow(learner = "lm", post = "onlyPos"),
  workflowVariants(learner = "rpartXse", learner.pars = list(se = c(0, 1))),
  Workflow(learner = "randomForest", learner.pars = list(ntree = 100))
)
results <- performanceEstimation(tasks, learners, EstimationTask("nmse", method = CV(nFolds = 5)))
rankWorkflows(results, top = 4)
