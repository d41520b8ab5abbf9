# filter, mutate, left_join, arrange, count and distinct on 300,000 rows with text and NA
suppressMessages(library(dplyr))
set.seed(1)
n <- 300000
d <- data.frame(state = sample(state.name, n, TRUE), id = sample(30000, n, TRUE),
                x = ifelse(runif(n) < 0.2, NA, rnorm(n)), y = runif(n))
regions <- data.frame(state = state.name, region = state.region)
# timed
r <- d %>% filter(!is.na(x), y > 0.1) %>%
  mutate(z = x * y, band = case_when(y < 0.3 ~ "low", y < 0.7 ~ "middle", TRUE ~ "high")) %>%
  left_join(regions, by = "state") %>% group_by(region, band) %>% mutate(centred = z - mean(z)) %>%
  ungroup() %>% arrange(state, desc(y))
c(nrow(r), r$centred[1], max(count(r, state, band)$n), nrow(distinct(r, id, band)))
