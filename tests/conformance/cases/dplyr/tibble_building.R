# Building and inspecting tibbles.
library(tibble)
tibble(`a b` = 1, `a b` = 2, `1` = 3, .name_repair = "universal")
as_tibble(matrix(1:4, 2), .name_repair = ~ c("p", "q"))
as_tibble(matrix(1:4, 2))
as_tibble(mtcars[1:2, 1:2], rownames = "car")
as_tibble(table(mtcars$am, mtcars$vs), .name_repair = "unique")
as_tibble(scale(cars))[1:2, ]
as_tibble_row(c(a = 1, b = 2))
as_tibble_col(1:2, "n")
tibble_row(a = 1, m = lm(dist ~ speed, cars))
has_name(cars, c("speed", "x"))
tb <- tibble(x = 1:3, s = c("a", "", NA))
tb
add_column(tb, x = 0, .name_repair = "unique")
add_case(tb, x = 9L, .before = 1)
tb[["y"]] <- c(p = 1, q = 2, r = 3)
tb$y
tb[2, "x"] <- 7
tb[tb$x > 2, c("x", "y")] <- list(0L, -1)
tb[4, ] <- list(1L, "n", 2)
tb[, "z"] <- TRUE
tb
tb[-1, -1]
tb[[2, "x"]]
summary(tb)
as.data.frame(tb, stringsAsFactors = FALSE)
glimpse(tibble(x = c(NaN, NA, 1), d = as.Date("2020-01-01") + 0:2))
print(as_tibble(iris), n = 2, na.print = "")
enframe(list(a = 1, b = 1:2))
enframe(table(mtcars$am))
