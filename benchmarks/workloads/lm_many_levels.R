# anova(lm) on 20,000 rows with a factor of 300 levels and 10% NA
set.seed(1)
n <- 20000
d <- data.frame(shop = factor(sample(300, n, TRUE)), x = ifelse(runif(n) < 0.1, NA, rnorm(n)), z = runif(n))
d$y <- as.integer(d$shop) / 100 + d$z + rnorm(n)
# timed
anova(lm(y ~ x * z + shop, d))[["Sum Sq"]]
