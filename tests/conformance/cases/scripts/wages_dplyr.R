suppressMessages({library(dplyr); library(tidyr); library(ISLR)})
wage <- as_tibble(Wage) %>% select(-region, -logwage) %>% rename(status = maritl)
glimpse(wage)
wage %>% count(education, sort = TRUE) %>% mutate(pct = round(n / sum(n) * 100, 1))
wage <- wage %>%
  mutate(education = gsub("^[0-9]\\. ", "", education),
         band = case_when(age < 30 ~ "young", between(age, 30, 50) ~ "middle", TRUE ~ "older"),
         rich = if_else(wage > 250, 1L, 0L))
wage %>% group_by(band, jobclass) %>% summarise(n = n(), avg = mean(wage), q90 = quantile(wage, .9), .groups = "drop") %>% arrange(desc(avg))
wage %>% group_by(year, education) %>% summarize(w = median(wage)) %>% spread(education, w)
wage %>% group_by(race) %>% top_n(1, age) %>% select(race, age, wage)
wage %>% summarise_if(is.numeric, list(min = min, max = max))
wage %>% select_if(is.numeric) %>% gather(key, value) %>% group_by(key) %>% summarise_all(sd)
wage %>% group_by(year) %>% summarise(w = mean(wage)) %>% mutate(growth = (w / lag(w) - 1) * 100, rank = dense_rank(desc(w)))
wage %>% filter(education %in% c("HS Grad", "College Grad"), !is.na(age)) %>% lm(wage ~ age * education, data = .) %>% coef()
wage %>% group_by(jobclass) %>% do(data.frame(slope = coef(lm(wage ~ age, data = .))[2]))
set.seed(3)
wage %>% mutate(id = row_number()) %>% sample_frac(0.001) %>% select(id, everything()) %>% as.data.frame()
wage %>% mutate(q = ntile(wage, 4)) %>% with(table(q, health))
wage %>% distinct(status) %>% separate(status, c("code", "label"), sep = "\\. ", convert = TRUE)
wage %>% mutate_at(vars(age, wage), scale) %>% select(age, wage) %>% head(3)
wage %>% group_by(band) %>% tally() %>% left_join(wage %>% group_by(band) %>% summarise(rich = sum(rich)), by = "band") %>% knitr::kable()
wage %>% pull(wage) %>% summary
