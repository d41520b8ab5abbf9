library(sandwich); library(MASS); library(car)
# Two levels of carb have one car each, so the fit passes through those cars.
fit <- lm(mpg ~ wt + factor(carb), mtcars)
for (type in c("HC0", "HC3")) {
  print(withCallingHandlers(vcovHC(fit, type)[1:2, 1:2], warning = function(w) {
    cat(conditionMessage(w), "\n")
    invokeRestart("muffleWarning")
  }))
}
tryCatch(hccm(fit), error = function(e) substr(conditionMessage(e), 1, 50))
# MASS goes on counting the rows that a new term lacks.
addterm(lm(prestige ~ 1, Prestige), ~ income + type, test = "Chisq")
linearHypothesis(lm(mpg ~ wt + I(hp - 3), mtcars), c(0, 0, 1))
