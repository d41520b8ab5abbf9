# group_by() and summarise(): four summaries of 200,000 rows in 20,000 groups
suppressMessages(library(dplyr))
set.seed(1)
n <- 200000
d <- data.frame(id = sample(20000, n, TRUE), x = rnorm(n), y = runif(n))
# timed
s <- d %>% group_by(id) %>% summarise(rows = n(), mean = mean(x), median = median(y), total = sum(y))
c(nrow(s), sum(s$mean), sum(s$median), sum(s$total * s$rows))
