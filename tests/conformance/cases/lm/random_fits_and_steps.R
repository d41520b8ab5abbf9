# Fits from tools/random_linear_models.R, on which adding a term relabels or recodes others.

mixed_columns <- function(n) {
  draw <- function(levels) sample(c(levels, sample(levels, n - length(levels), replace = TRUE)))
  d <- data.frame(
    x = round(rnorm(n), 2), z = round(rexp(n) * 10, 1) + 1, k = sample(9, n, replace = TRUE),
    a = factor(draw(c("p", "q"))), b = factor(draw(c("u", "v", "w")), levels = c("w", "u", "v")),
    o = ordered(draw(c("lo", "mid", "hi")), levels = c("lo", "mid", "hi")),
    s = draw(c("oslo", "Bern", "athens")), flag = draw(c(TRUE, FALSE))
  )
  d$`my var` <- round(runif(n), 3)
  d
}

variables <- c(
  "x", "z", "k", "a", "b", "o", "s", "flag", "a", "b", "x", "`my var`", "log(z)", "I(x^2)",
  "poly(z, 2)", "factor(k > 4)", "cbind(x, k)", "scale(x)", "C(b, sum)"
)

random_terms <- function(depth) {
  if (depth == 0 || runif(1) < 0.2) return(sample(variables, 1))
  operator <- sample(c("+", "+", "+", "+", "*", ":", ":", "/", "-", "%in%", "^"), 1)
  bracket <- function(text) if (runif(1) < 0.6) paste0("(", text, ")") else text
  left <- random_terms(depth - 1)
  if (operator == "^") return(paste0("((", left, ")^", sample(2:3, 1), ")"))
  paste(bracket(left), operator, bracket(random_terms(depth - 1)))
}

random_formula <- function(depth) {
  start <- sample(c("", "", "", "", "0 + ", "-1 + ", "1 + ", ". + "), 1)
  end <- sample(c("", "", "", "", "", " - 1", " + offset(k / 10)", " - x"), 1)
  as.formula(paste("y ~", start, random_terms(depth), end), env = globalenv())
}

compare_fit <- function(seed) {
  set.seed(seed)
  n <- sample(c(25, 60, 200), 1)
  d <<- mixed_columns(n)
  d$z <<- d$z * 10^sample(-3:4, 1)
  signal <- d$x * rnorm(1) + (d$a == "q") * rnorm(1) + d$k * d$flag / 3
  d$y <<- (signal + rnorm(n) + sample(c(0, 50), 1)) * 10^sample(-4:5, 1)
  if (runif(1) < 0.2) d$y[sample(n, 2)] <<- NA
  w <<- if (runif(1) < 0.25) runif(n) + 0.1
  f <- formula(terms(random_formula(2), data = d))
  cat("==", seed, deparse1(f), "\n")
  fit <- if (is.null(w)) lm(f, data = d) else lm(f, data = d, weights = w)
  print(fit)
  print(summary(fit))
  print(anova(fit))
  upper <- if (runif(1) < 0.5) ~ . + k + flag + k:flag + s else ~ .
  found <- try(step(fit, scope = upper, k = sample(c(2, log(n)), 1)), silent = TRUE)
  if (inherits(found, "try-error")) cat(conditionMessage(attr(found, "condition")), "\n")
  else print(found$anova)
}
for (seed in c(80, 85, 86, 119, 146, 153, 194)) compare_fit(seed)
compare_fit(179)
