# Columns that come with names or as one-way arrays, and sizes that differ by group.
suppressMessages({ library(dplyr); library(tidyr); library(tibble) })
d <- data.frame(g = c(1, 1, 2, 2), x = c(4, 7, 1, 9))
str(summarise(d, q = quantile(x, 0.5)))
str(summarise(as_tibble(d), q = quantile(x, 0.5)))
str(add_column(d, r = c(a = 1, b = 2, c = 3, d = 4)))
recode(c(a = "x", b = "z"), x = "y")

means <- tapply(d$x, d$g, mean)
enframe(means)
tibble(means) %>% arrange(means)
bind_rows(tibble(means), tibble(means))
glimpse(tibble(means))
tibble(both = list(means, table(d$g)))

set.seed(1)
d %>% group_by(g) %>% sample_n(first(g))
d %>% rowwise() %>% nest(data = x)
d %>% separate_rows(x)
reshape2::dcast(d, g ~ x > 5, value.var = "x")
reshape2::dcast(d, factor(x > 5) ~ ., sum, value.var = "x")

empty <- d %>% group_by(g) %>% filter(x > 9)
group_map(empty, ~ nrow(.x))
inherits(try(reframe(empty, r = 1:2), silent = TRUE), "try-error")
short <- as_tibble(d)
names(short) <- "a"
short
str(full_seq(c(1L, 4L), 1))
str(full_seq(c(1L, 4L), 1L))
full_seq(as.Date("2020-01-01") + c(0, 14), 7)
inherits(try(full_seq(c(1, 2.5), 1), silent = TRUE), "try-error")
