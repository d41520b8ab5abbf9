# Sixty formulas from tools/random_linear_models.R.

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

compare_matrix <- function(seed) {
  set.seed(seed)
  d <- mixed_columns(12)
  d$y <- rnorm(12)
  if (runif(1) < 0.2) d$x[sample(12, 1)] <- NA
  f <- random_formula(3)
  cat("==", seed, deparse1(f), "\n")
  layout <- terms(f, data = d)
  cat(attr(layout, "term.labels"), "\n")
  cat(deparse1(update(formula(layout), . ~ .)), "\n")
  x <- model.matrix(f, d)
  cat(rownames(x), "|", attr(x, "assign"), "|", names(attr(x, "contrasts")), "\n")
  # Irrational weights on the rows, so that one number checks every cell of a column.
  checks <- round(colSums(x * sqrt(seq_len(nrow(x)) + 1)) + 1e-9, 5) + 0
  cat(sprintf("%s=%.5f", colnames(x), checks), "\n")
}

for (seed in 1:60) compare_matrix(seed)
