# str of grouped and split tibbles.
suppressMessages(library(dplyr))
d <- as.data.frame(Titanic)[rep(1:32, 40), c(2, 5)]
str(group_by(d, Sex))
str(group_split(head(cars, 3), speed))
str(list(a = group_by(head(cars, 3), speed)), give.attr = FALSE)
str(group_by(head(cars, 3), speed), max.level = 1)
str(list(a = tibble(x = 1, y = list(1))), max.level = 2)
str(list(a = tibble(x = 1, y = list(1))), max.level = 3)
