# Limits and ticks for many ranges, on linear and logarithmic axes.
set.seed(3)
show <- function() cat(signif(par("usr")[1:2], 7), "|", par("xaxp"), "|", axTicks(1), "\n")
for (i in 1:40) {
  ends <- rnorm(1, 0, 10^sample(-2:4, 1)) + c(0, rexp(1) * 10^sample(-2:4, 1))
  plot(ends, 1:2, xlim = if (i %% 5 == 0) rev(ends), xaxs = if (i %% 7 == 0) "i" else "r")
  show()
}
for (i in 1:25) {
  plot(10^cumsum(c(rnorm(1, 0, 2), rexp(1, 0.6))), 1:2, log = "x")
  show()
}
for (x in c(0, 5, -3)) {
  plot(x, x)
  show()
}
plot(1:10, (1:10)^2, asp = 0.5)
par("usr")
