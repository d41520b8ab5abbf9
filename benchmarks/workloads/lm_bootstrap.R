# 1,000 bootstrap fits of lm on mtcars, then a fit and summary for each of 200 groups
set.seed(1)
d <- data.frame(g = rep(1:200, 25), x = rnorm(5000), y = rnorm(5000))
# timed
slopes <- replicate(1000, coef(lm(mpg ~ wt + hp, mtcars[sample(32, replace = TRUE), ]))[2])
fits <- sapply(split(d, d$g), function(part) summary(lm(y ~ x, part))$r.squared)
c(sd(slopes), mean(fits))
