# Fits trees to random data with ties, factors, gaps and weights, under random settings, and prints
# every number to the last bit. compare_rpart.py runs this under R and under rformula.
library(rpart)

pick <- function(...) list(...)[[sample.int(length(list(...)), 1)]]

random_column <- function(n, signal) {
  noisy <- signal * pick(0, 1, -1) + runif(n, -2, 2)
  groups <- pick(2, 3, 5, 8)
  codes <- pmin(pmax(floor((noisy + 3) / 6 * groups), 0), groups - 1) + 1
  column <- switch(sample.int(7, 1),
    noisy, round(noisy, 1), round(noisy), noisy > 0,
    factor(letters[sample.int(groups)][codes], letters[1:groups]),
    factor(letters[codes], letters[1:(groups + pick(0, 1))]),
    factor(letters[codes], letters[1:groups], ordered = TRUE))
  column[runif(n) < pick(0, 0, 0.05, 0.3)] <- NA
  column
}

random_data <- function(n, columns, classes) {
  signal <- runif(n, -1.5, 1.5)
  y <- signal + runif(n, -1, 1)
  y <- if (classes) {
    factor(LETTERS[floor((rank(y) - 1) / n * classes) + 1])
  } else {
    pick(y, round(y, 1), round(y) * 1000)
  }
  data <- data.frame(y = y)
  for (j in seq_len(columns)) data[[paste0("x", j)]] <- random_column(n, signal)
  data$y[runif(n) < pick(0, 0, 0.03)] <- NA
  data
}

random_parms <- function(classes) {
  parms <- list(split = pick("gini", "information"))
  if (runif(1) < 0.3) {
    shares <- sample.int(3, classes - 1, TRUE) / 16
    parms$prior <- c(shares, 1 - sum(shares))
  }
  if (runif(1) < 0.3) {
    parms$loss <- matrix(sample.int(9, classes^2, TRUE) / pick(1, 10), classes) * (1 - diag(classes))
  }
  parms
}

show <- function(label, x) cat(label, if (is.double(x)) sprintf("%.17g", x + 0) else x, "\n")

compare_fit <- function(seed) {
  set.seed(seed)
  n <- if (seed %% 25 == 0) 6000 else pick(30, 60, 150, 400)
  columns <- pick(1, 3, 5, 9)
  classes <- pick(0, 0, 0, 2, 2, 3, 5)
  data <- random_data(n, columns, classes)
  weights <- pick(NULL, NULL, sample.int(4, n, TRUE) - 1, runif(n, 0.2, 3), round(runif(n), 1))
  control <- list(
    minsplit = pick(2, 6, 10, 20), cp = pick(0, 0, 0.001, 0.01, 0.03), xval = pick(0, 3, 10, 10),
    maxcompete = pick(0, 1, 4, 4), maxsurrogate = pick(0, 1, 2, 5, 5, 5), maxdepth = pick(3, 30, 30),
    usesurrogate = pick(0, 1, 2, 2, 2, 2), surrogatestyle = pick(0, 0, 1))
  cost <- pick(rep(1, columns), rep(1, columns), runif(columns, 0.5, 2))
  parms <- if (classes) random_parms(classes)
  fit <- rpart(y ~ ., data, weights, control = control, cost = cost, parms = parms)
  shuffled <- data
  for (name in names(data)) shuffled[[name]] <- data[[name]][sample.int(n)]
  cat("== seed", seed, "\n")
  show("setting", c(n = n, classes = classes, weighted = !is.null(weights), unlist(control)))
  for (tree in list(fit, prune(fit, 0.02))) {
    show("nodes", rownames(tree$frame))
    for (name in names(tree$frame)) show(name, tree$frame[[name]])
    show("split names", rownames(tree$splits))
    for (name in colnames(tree$splits)) show(name, tree$splits[, name])
    for (name in colnames(tree$cptable)) show(name, tree$cptable[, name])
    for (name in c("csplit", "where", "variable.importance")) show(name, tree[[name]])
    show("important", names(tree$variable.importance))
    show("predicted", predict(tree, shuffled))
    show("residuals", residuals(tree))
  }
  print(fit)
  printcp(fit)
  summary(fit)
  show("next draw", runif(1))
}
