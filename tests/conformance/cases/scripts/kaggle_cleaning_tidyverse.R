# Cleaning a messy listing of cars before modelling its prices.
suppressMessages(for (p in c("dplyr", "tidyr", "purrr", "readr", "stringr", "forcats")) library(p, character.only = TRUE))
raw <- MASS::Cars93 %>%
  transmute(name = paste0(" ", toupper(Manufacturer), " ", Model), price = paste0("$", format(Price * 1000, big.mark = ",")),
            engine = paste0(EngineSize, "L / ", Horsepower, " hp"), Type, Origin, Luggage.room, AirBags = as.character(AirBags))
head(raw, 3)
colSums(is.na(raw))
cars <- raw %>% as_tibble() %>%
  mutate(name = str_to_title(str_squish(name)), make = word(name, 1),
         price = as.numeric(str_remove_all(price, "[$, ]")),
         litres = parse_number(engine), hp = as.integer(str_extract(engine, "\\d+(?= hp)")),
         bags = case_when(str_detect(AirBags, "&") ~ 2, AirBags == "None" ~ 0, TRUE ~ 1)) %>%
  group_by(Type) %>%
  mutate(Luggage.room = ifelse(is.na(Luggage.room), median(Luggage.room, na.rm = TRUE), Luggage.room)) %>%
  ungroup() %>% select(-engine, -AirBags) %>% rename_with(str_to_lower) %>%
  replace_na(list(luggage.room = 0))
glimpse(cars)
cars %>% count(make = fct_lump(make, 3), sort = TRUE) %>% mutate(share = scales::percent(n / sum(n)))
cars %>% group_by(origin, type) %>% summarise(price = mean(price), .groups = "drop") %>% pivot_wider(names_from = origin, values_from = price)
cars %>% summarise(across(where(is.numeric), list(sd = sd))) %>% gather() %>% arrange(desc(value))
cars %>% filter(price > quantile(price, .75) + 1.5 * IQR(price)) %>% pull(name)
cars %>% split(.$origin) %>% map(~ lm(log(price) ~ hp, data = .x)) %>% map(summary) %>% map_dbl("r.squared")
cars %>% slice_max(hp, n = 2) %>% mutate(label = str_glue("{name}: {hp} hp")) %>% pull(label)
set.seed(3)
train <- cars %>% sample_frac(0.8)
test <- anti_join(cars, train, by = "name")
fit <- lm(log1p(price) ~ hp + bags + origin, train)
submission <- data.frame(Id = seq_len(nrow(test)), Price = round(expm1(predict(fit, test))))
write.csv(head(submission, 4), row.names = FALSE)
