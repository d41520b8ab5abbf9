f <- stepfun(1:3, c(1, 2.5, 4, 3))
f
knots(f)
c(is.stepfun(f), is.stepfun(ecdf(1:3)), is.stepfun(sum))
at <- c(-Inf, 0, 1, 1.5, 2, 3, 3.5, NA)
for (g in list(f, stepfun(1:3, 1:4, right = TRUE), stepfun(1:6, 7:1, f = 0.3), stepfun(1, 1:2),
               stepfun(1:7 / 3, 1:8 / 7), stepfun(c(1, 1, 2), 1:4), stepfun(1:5, 1:6),
               stepfun(c(1, 1, 2), 1:4, ties = mean), stepfun(c(1, 1, 2), 1:4, right = TRUE))) {
  print(g)
  summary(g)
  print(g(at))
}
print(stepfun(1:9 / 7, 1:10 / 3), digits = 3)
for (bad in expression(stepfun(3:1, 1:4), stepfun(1:3, 1:3), stepfun(numeric(), 1)))
  cat(tryCatch(eval(bad), error = conditionMessage), "\n")
