# A bigger model always fits its own rows better. Does it predict better? On the built-in swiss.
library(Metrics)

models <- list(
  one = Fertility ~ Education,
  four = Fertility ~ Education + Catholic + Infant.Mortality + Agriculture,
  crossed = Fertility ~ .^2
)

# The error on the rows used for fitting, and on the others, for one random split.
errors_of <- function(form, share = 0.75) {
  rows <- sample(nrow(swiss), share * nrow(swiss))
  misses <- function(part) rmse(part$Fertility, predict(fit, part))
  fit <- lm(form, data = swiss[rows, ])
  c(inside = misses(swiss[rows, ]), outside = misses(swiss[-rows, ]))
}

# With 47 provinces one split is mostly luck, so take a hundred.
set.seed(11)
runs <- lapply(models, function(form) replicate(100, errors_of(form)))
round(sapply(runs, function(errors) apply(errors, 1, median)), 2)

# The crossed model is the best inside and the worst outside, and it varies the most.
outside <- sapply(runs, function(errors) errors["outside", ])
round(apply(outside, 2, quantile, c(0.1, 0.9)), 2)
boxplot(outside, log = "y", ylab = "RMSE on unseen provinces")
