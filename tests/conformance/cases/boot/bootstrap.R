library(boot)
library(ISLR)
alpha <- function(data, index) {
  x <- data$X[index]; y <- data$Y[index]
  (var(y) - cov(x, y)) / (var(x) + var(y) - 2 * cov(x, y))
}
set.seed(1)
b <- boot(Portfolio, alpha, R = 999)
b
names(b)
runif(1)
ci <- boot.ci(b, type = c("norm", "basic", "perc", "bca"))
ci
unclass(ci)
boot.ci(b, conf = c(0.9, 0.95), type = "perc")
suppressWarnings(boot.ci(b))
set.seed(2)
slopes <- boot(mtcars, function(d, i) coef(lm(mpg ~ wt, d[i, ])), 60)
slopes
head(slopes$t, 3)
suppressWarnings(boot.ci(slopes, index = 2, type = c("norm", "basic", "perc", "bca")))
suppressWarnings(boot.ci(slopes, index = 1, conf = 0.99, type = c("basic", "perc", "bca")))
boot.ci(slopes, type = "norm")
set.seed(3)
means <- boot(rivers, function(x, i, trim) c(mean(x[i], trim = trim), var(x[i]) / length(i)), R = 500, trim = 0)
boot.ci(means)
boot.ci(means, type = c("stud", "norm", "perc"))
boot.array(means)[1:2, 1:8]
boot.array(means, indices = TRUE)[1:2, 1:8]
set.seed(4)
groups <- boot(ToothGrowth, function(d, i) diff(tapply(d$len[i], d$supp[i], mean)), R = 200, strata = ToothGrowth$supp)
groups
boot.ci(groups, type = "bca", conf = 0.8)
set.seed(5)
boot(precip, function(x, w) sum(x * w), R = 50, stype = "w")
boot(precip, function(x, f) sum(x * f), R = 50, stype = "f")
boot(precip, mean, R = 50, sim = "parametric", ran.gen = function(d, p) rexp(length(d), p), mle = 1 / 35)
boot(cars, function(d, i) cor(d$speed, d$dist[i]), R = 50, sim = "permutation")
boot(as.matrix(cars), function(d, i) c(cor(d[i, ])[1, 2], NA), R = 20)
boot.ci(boot(1:5, function(d, i) 1, R = 20))
inv.logit(logit(c(a = 0.2)))
set.seed(6)
for (count in c(30, 69, 70, 71, 200)) print(suppressWarnings(boot.ci(boot(precip, function(d, i) c(m = mean(d[i])), count), type = "bca"))$bca)
for (count in c(30, 200)) print(suppressWarnings(boot.ci(boot(precip, function(d, w) sum(d^2 * w) / sum(w), count, stype = "w"), type = "bca"))$bca)
boot(1:9, function(d, i) mean(d[i]) + runif(1), 5)$t0
boot(1:9, function(d, i) d[i][1:6], 3, sim = "permutation", strata = c(2, 2, 2, 1, 1, 1, 3, 1, 2))$t
for (count in c(359, 399, 439)) print(boot.ci(boot(precip * 100, function(d, i) c(m = mean(d[i]), 2), count), type = c("norm", "stud", "perc"), conf = c(0.8, 0.95)))
