# pnorm, qnorm, pt, qpois and dgamma on 200,000 values
set.seed(1)
x <- rnorm(2e5)
p <- runif(2e5)
# timed
c(sum(pnorm(x)), sum(qnorm(p)), sum(pt(x, 7)), sum(qpois(p, 12)), sum(dgamma(p, 2.5)))
