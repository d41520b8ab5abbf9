# group_by() and summarise(): three summaries of 200,000 rows in 50 groups
suppressMessages(library(dplyr))
set.seed(1)
n <- 200000
d <- data.frame(state = sample(state.name, n, TRUE), x = rnorm(n), y = ifelse(runif(n) < 0.05, NA, rexp(n)))
# timed
for (i in 1:10) s <- d %>% group_by(state) %>% summarise(rows = n(), x = mean(x), y = sd(y, na.rm = TRUE))
c(nrow(s), sum(s$x), sum(s$y * s$rows))
