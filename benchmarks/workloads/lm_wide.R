# summary(lm) on 3,000 rows and 600 predictors
set.seed(1)
d <- data.frame(matrix(rnorm(3000 * 600), 3000), y = rnorm(3000))
# timed
s <- summary(lm(y ~ ., d))
c(s$r.squared, s$coefficients[2, 1:2])
