# Dates and times through base R and dplyr.
library(dplyr)
d <- data.frame(day = as.Date("2020-01-01") + c(0, 5, NA, 5), t = as.POSIXct("2020-01-01 10:00",
    tz = "UTC") + 1:4, v = 1:4)
d[2:3, ]
rbind(d, d[1, ])
rbind(d, list("2021-01-01", d$t[1], 1))
merge(d, d[c(1, 3)], by = "day")
aggregate(v ~ day, d, sum)
aggregate(day ~ v, d, max)
as.matrix(d)
d[5, ] <- d[1, ]
d
d$lt <- strptime("2020-02-02", "%Y-%m-%d", tz = "UTC")
d
unique(d[1])
split(d[3], d$day)
d[1, "day"] <- "2019-01-01"
d$lt <- NULL
as_tibble(d)
glimpse(d)
d %>% group_by(day) %>% summarise(t = max(t), k = max(day) - min(day))
mutate(d, p = lag(day), q = if_else(v > 2, day, NA), r = day - lag(day))
bind_rows(d, data.frame(v = 9))
arrange(d, desc(day))
filter(d, day > "2020-01-02")
count(d, day)
filter(d, between(day, as.Date("2020-01-01"), as.Date("2020-01-03")))
data.frame(a = strptime("2020-02-02", "%Y-%m-%d", tz = "UTC"))
d <- data.frame(v = c(2, 1, 3, 1), g = c("a", "b", "a", "b"))
d$lt <- strptime(c("2020-02-02 10:00", "2019-01-01 11:00", NA, "2019-01-01 11:00"), "%Y-%m-%d %H:%M",
    tz = "UTC")
d
d[2:3, ]
d$lt$year
str(d)
dim(d)
head(d, 2)
is.na(d)
na.omit(d)
unique(d)
rbind(d, d[1, ])
d[order(d$lt), ]
subset(d, lt > "2020-01-01")
summary(d)
merge(d, d[1:2], by = "v")
split(d, d$g)
filter(d, v > 1)
mutate(d, z = as.Date(lt))
as_tibble(d)
