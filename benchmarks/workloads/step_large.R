# Backward step on 20,000 rows and 30 predictors
set.seed(1)
x <- matrix(rnorm(20000 * 30), ncol = 30)
d <- data.frame(x, y = drop(x %*% rep(c(0.5, 0), length.out = 30)) + rnorm(20000))
rm(x)
# timed
best <- step(lm(y ~ ., data = d), direction = "backward", trace = 0)
c(extractAIC(best), coef(best)[2])
