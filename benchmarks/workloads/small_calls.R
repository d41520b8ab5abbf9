# 5,000 rounds of dnorm, runif, cor, mean, sd, paste and sprintf on a few values
set.seed(1)
x <- rnorm(20)
y <- rnorm(20)
# timed
s <- 0
for (i in 1:5000) {
  s <- s + dnorm(runif(1)) + cor(x, y) + mean(x) + sd(y)
  label <- paste("run", i, sprintf("%.2f", s))
}
c(s, nchar(label))
