# dplyr's group_by() and summarise(): five summaries of 200,000 rows in 1,000 groups
suppressMessages(library(dplyr))
set.seed(1)
n <- 200000
d <- data.frame(
  site = sample(sprintf("site%02d", 1:50), n, TRUE), year = sample(2001:2020, n, TRUE),
  x = rnorm(n), y = runif(n)
)
# timed
s <- d %>%
  group_by(site, year) %>%
  summarise(rows = n(), mean = mean(x), sd = sd(x), total = sum(y), most = max(y), .groups = "drop")
c(nrow(s), sum(s$mean), sum(s$sd), sum(s$total * s$rows), sum(s$most))
