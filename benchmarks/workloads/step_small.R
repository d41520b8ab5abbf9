# 20 backward steps, each with its printed trace, on 218 rows and 11 predictors
set.seed(1)
level <- function(names) factor(sample(names, 218, replace = TRUE))
d <- data.frame(season = level(c("spring", "summer", "autumn", "winter")),
                size = level(c("small", "medium", "large")), speed = level(c("low", "medium", "high")),
                matrix(rexp(218 * 8), ncol = 8))
d$y <- d$X1 - d$X2 + 0.5 * d$X3 + (d$size == "small") + rnorm(218)
full <- lm(y ~ ., data = d)
# timed
for (i in 1:20) trace <- capture.output(best <- step(full, direction = "backward"))
c(extractAIC(best), length(trace))
