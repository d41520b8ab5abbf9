make_adder <- function(a, ...) function(x, k = 3) x + a + k + sum(...)
objects <- list(
  nothing = NULL, run = 1:1000, reals = c(1.5, NA, NaN, Inf), flags = c(TRUE, NA),
  text = c("é", NA, ""), digits = as.character(1:3), complex = 1i, bytes = as.raw(1:3),
  frame = head(iris), table = Titanic, day = as.Date("2020-01-01"), call = quote(x[, 1]),
  formula = y ~ x | z, code = expression(a, 1), sorted = sort(c(3, 1, 2)), name = quote(a),
  definition = quote(function(x, y = 2) x), pairs = pairlist(a = 1, 2), primitive = sum
)
