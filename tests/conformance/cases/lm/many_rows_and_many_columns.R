# Designs large enough for the blocked QR, with aliased columns and zero weights.
set.seed(3)
n <- 12000
d <- data.frame(x = rnorm(n), z = runif(n) * 1e4, g = sample(letters[1:6], n, TRUE))
d$sum <- d$x + d$z
d$y <- d$x + (d$g == "b") + rnorm(n)
d$y[c(5, 77)] <- NA
m <- lm(y ~ x + z + sum + g * x, d, weights = rep(0:2, length.out = n))
summary(m)
anova(m)
head(cbind(hatvalues(m), rstudent(m)), 3)
head(m$effects, 4)
formula(step(m, trace = 0))
X <- matrix(rnorm(150 * 200), 150)
y <- rnorm(150)
coef(lm(y ~ X))[c(1:3, 149:152)]
anova(lm(y ~ X[, 1:120] + X[, 3]))
