# 500 fits of lm on 218 rows, with 3 factors and 8 numeric predictors
set.seed(1)
level <- function(names) factor(sample(names, 218, replace = TRUE))
d <- data.frame(season = level(c("spring", "summer", "autumn", "winter")),
                size = level(c("small", "medium", "large")), speed = level(c("low", "medium", "high")),
                matrix(rexp(218 * 8), ncol = 8))
d$y <- d$X1 - d$X2 + 0.5 * d$X3 + (d$size == "small") + rnorm(218)
# timed
for (i in 1:500) fit <- lm(y ~ ., data = d)
coef(fit)[1:3]
