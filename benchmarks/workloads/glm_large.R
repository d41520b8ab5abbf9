# Logistic regression on 500,000 rows and 30 predictors.
set.seed(1)
x <- matrix(rnorm(500000 * 30), ncol = 30)
d <- data.frame(x, y = as.numeric(runif(500000) < plogis(x %*% seq(-0.5, 0.5, length.out = 30))))
# timed
fit <- glm(y ~ ., family = binomial, data = d)
c(coef(fit)[1:3], deviance(fit), AIC(fit), fit$iter)
