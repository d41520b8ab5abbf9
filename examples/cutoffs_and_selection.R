# Who has diabetes? Stepwise selection, then a cut-off chosen by cost. MASS's Pima data.
training <- MASS::Pima.tr
testing <- MASS::Pima.te

# Add one measurement at a time, for as long as AIC falls.
nothing <- glm(type ~ 1, family = binomial, data = training)
everything <- glm(type ~ ., family = binomial, data = training)
chosen <- step(nothing, scope = formula(everything), direction = "forward", trace = 0)
chosen$anova[, c("Step", "AIC")]

# Each cut-off on the predicted risk trades missed cases against false alarms.
rates_on <- function(data, cutoffs = (1:19) / 20) {
  risk <- predict(chosen, data, type = "response")
  ill <- data$type == "Yes"
  data.frame(
    cutoff = cutoffs,
    missed = sapply(cutoffs, function(cutoff) sum(risk < cutoff & ill)),
    alarms = sapply(cutoffs, function(cutoff) sum(risk >= cutoff & !ill))
  )
}

# Choose on the training rows, with a miss costing as much as 1, 2 or 5 alarms.
known <- rates_on(training)
best <- sapply(c(1, 2, 5), function(cost) known$cutoff[which.min(cost * known$missed + known$alarms)])

# Then see what those choices do to new patients.
cbind(cost = c(1, 2, 5), rates_on(testing, best))

roc <- function(rates) {
  counts <- table(testing$type)
  list(x = rates$alarms / counts[["No"]], y = 1 - rates$missed / counts[["Yes"]])
}
plot(roc(rates_on(testing, (0:100) / 100)), type = "l", xlab = "False alarms", ylab = "Cases found")
points(roc(rates_on(testing, best)), pch = 19, col = "red")
abline(0, 1, lty = 3)
