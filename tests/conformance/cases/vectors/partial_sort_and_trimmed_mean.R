# A partial sort leaves R's arrangement, which decides the last bit of a trimmed mean.
set.seed(1)
sort(c(3, 1, 2, 5, 4), partial = 2)
sort(c(a = 3L, b = NA, c = 1L, d = 2L), partial = 3)
for (n in c(1, 2, 3, 8, 15, 30)) for (k in c(1, 2, 3, 5, 11)) if (k <= n) {
  cat(sort(sample(n), partial = sort(sample(n, k))), "|")
  cat(sort(sample(5, n, TRUE), partial = sort(sample(n, k))), "\n")
}
for (n in c(5, 100, 3000, 30000)) for (trim in c(0.01, 0.1, 0.25, 0.49))
  cat(sprintf("%.17g", mean(rnorm(n) * 10, trim = trim)), "\n")
mean(c(TRUE, FALSE, TRUE, TRUE), trim = 0.25)
tryCatch(sort(c(2, 1, 3), partial = 4), error = conditionMessage)
for (distinct in c(2, 7, 1000)) for (k in c(1, 3, 10))
  cat(sum(sort(sample(distinct, 1000, TRUE), partial = sort(sample(1000, k))) * sqrt(1:1000)), "\n")
