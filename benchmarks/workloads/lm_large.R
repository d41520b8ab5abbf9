# summary(lm) on 1,000,000 rows and 30 predictors
set.seed(1)
x <- matrix(rnorm(1e6 * 30), ncol = 30)
d <- data.frame(x, y = drop(x %*% rep(c(0.5, 0), length.out = 30)) + rnorm(1e6))
rm(x)
# timed
s <- summary(lm(y ~ ., data = d))
c(s$r.squared, s$sigma, s$coefficients[2, 1:2])
