# Filling the gaps of columns that have none must leave their types alone.
d <- data.frame(id = 1:4, rooms = c(2L, NA, 3L, 3L), kind = factor(c("a", "b", "a", "b")))
for (j in 1:2) d[is.na(d[, j]), j] <- mean(d[, j], na.rm = TRUE)
str(d)
none <- d$id > 9
d[none, ] <- "unknown"
d[which(none), "id"] <- c(1.5, 2)
d[none, "id"] <- NULL
str(d)
d[none, c("id", "new")] <- 1.5
str(d)
message_of <- function(code) tryCatch({ code; "no error" }, error = function(e) "error")
message_of(d[cbind(1, 1)] <- y ~ x)
tb <- tibble::tibble(id = 1:4)
message_of(tb[none, "id"] <- 1.5)

# A matrix or a frame among the columns spreads out when it is formatted.
means <- aggregate(len ~ supp, ToothGrowth, function(x) c(m = mean(x), n = length(x)))
str(format(means))
d$inner <- d[1:2]
names(format(d))
merge(d[1:2], d[1:2], "id", suffixes = c(NA, "y"))
message_of(transform(cars, dist = ))
message_of(tibble::as_tibble(table(NULL)))
