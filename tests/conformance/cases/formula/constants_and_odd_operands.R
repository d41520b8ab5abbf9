# Constants, offsets and calls as the operands of formula operators.
problem <- function(expr) tryCatch(expr, condition = function(e) conditionMessage(e))
forms <- list(y ~ 1 * a, y ~ a * 1, y ~ a:1, y ~ 1 / a, y ~ -a, y ~ a - (b - 1), y ~ NULL, y ~ TRUE,
              y ~ (a | b) + c, y ~ y:a + y, y ~ a:offset(w) + b, y ~ a$b + a[, 1], y ~ (0 + a) * b,
              y ~ (a + b) %in% (c + d))
for (f in forms) cat(deparse(f), "|", labels(terms(f)), "|", deparse(update(f, . ~ .)), "\n")
problem(terms(y ~ (a + b)^1))
attr(terms(y ~ s(x) + z, specials = c("s", "te")), "specials")
formula(terms(y ~ a * b - a, simplify = TRUE))
formula(lm(mpg ~ .:wt, mtcars[c(1, 4, 6)]))
formula(terms(y ~ a + b + offset(w))[1])
suppressWarnings(as.formula(paste("y ~", c("a", "b"))))
formula(cars)
