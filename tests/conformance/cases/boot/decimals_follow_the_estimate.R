library(boot)
set.seed(1)
for (centre in c(0.95, 9.5, -40, 990)) {
  x <- centre + scale(rnorm(20))[, 1] * centre / 2
  print(boot.ci(boot(x, function(x, i) mean(x[i]), 199), type = c("norm", "basic")))
}
