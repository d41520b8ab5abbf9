# 300 logistic fits on resamples of 200 rows, each with a prediction
set.seed(1)
d <- data.frame(a = rnorm(200), b = runif(200), g = factor(sample(3, 200, TRUE)))
d$y <- rbinom(200, 1, plogis(d$a))
# timed
p <- replicate(300, {
  resample <- d[sample(200, replace = TRUE), ]
  mean(predict(glm(y ~ ., binomial, resample), d, type = "response"))
})
mean(p)
