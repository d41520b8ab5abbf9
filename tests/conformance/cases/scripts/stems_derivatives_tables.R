stem(faithful$eruptions); stem(precip); stem(islands); stem(log10(islands), scale = 2)
stem(c(-12, -10, -3, -.2, 0, 5, 10, 19.9, 20)); stem(c(-55, -41, -40, -33)); stem(c(-1, -.5, 0))
stem(c(.96, 1.5, 3.96, 4.97, NA)); stem(c(500, 500)); stem(c(rep(1, 90), 2, 3)); stem(mtcars$mpg, width = 15)
stem(c(rep(1, 90), 9)); stem(c(rep(100, 90), 103))
for (e in expression(x^n, 2^x, x^x, exp(-x^2/2), log(1 + x), sqrt(1 - x^2), a/x, x/a, (x + 1)/(x - 1),
  cos(2*x), tan(2*x), -x, (x + 1)^3, x^1, x^-1, x^0, 3*x^2 - 2*x, pnorm(2*x), dnorm(x), dnorm(2*x),
  tanh(x), acos(x), atan(x), log1p(x), log2(3*x), gamma(2*x), (2*x)^n, cos(x)*x, a - cos(x),
  1/(1 + exp(-x)), (1 - x)^2, x*(1 - x), (2*x)^3, cos(x) + cos(x), sin(x)/cos(x), (x^2)^-1)) print(D(e, "x"))
D(D(expression(x^3 * exp(x)), "x"), "x")
model.tables(aov(len ~ supp * factor(dose), ToothGrowth), "means")
model.tables(aov(weight ~ feed, chickwts))
model.tables(aov(breaks ~ wool * tension, warpbreaks))
model.tables(aov(mpg ~ factor(am) * factor(vs), mtcars), "means")
shown <- function(steps, ...) {
  file <- tempfile(); sink(file)
  bar <- txtProgressBar(0, 3, ...)
  for (i in steps) setTxtProgressBar(bar, i)
  close(bar); sink()
  print(readLines(file))
}
shown(1:3, style = 3, width = 9); shown(c(1, 1, 2, 1, 3), width = 10); shown(c(2, 7), style = 2, char = "ab")
