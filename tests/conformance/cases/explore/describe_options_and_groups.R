# describe on awkward columns and with its options; describeBy and corr.test.
library(psych)
describe(data.frame(a = c("x", "y", "x"), l = c(TRUE, FALSE, NA), n = NA, k = 1, o = c(1, NA,
    NA)))
describe(as.matrix(cars))
describe(iris$Species)
describe(airquality, na.rm = FALSE)
describe(iris, omit = TRUE)
describe(matrix(1:6, 3))
describe(cars, ranges = FALSE)
describe(cars, fast = TRUE)
describe(cars, skew = FALSE, ranges = FALSE)
describe(cars, type = 2, trim = 0.2)
describe(cars, type = 1)
describeBy(iris[1:2], iris$Species, mat = TRUE, digits = 2)
describeBy(mtcars$mpg, mtcars$am)
describeBy(mtcars[1:2], list(mtcars$am, mtcars$vs), skew = FALSE)
describeBy(mpg + wt ~ am, data = mtcars)
describeBy(ToothGrowth, "supp")
describeBy(mtcars$mpg, mtcars$am, mat = TRUE)
skew(cars)
kurtosi(cars)
skew(airquality$Ozone)
kurtosi(precip, type = 2)
describe(sat.act)
r <- corr.test(airquality[1:3])
r
print(r, short = FALSE)
r$p
r$n
r$t
r$se
r$ci
print(corr.test(airquality[1:2], airquality[3:4], use = "complete"), short = FALSE)
corr.test(swiss[1:4], adjust = "bonferroni")$p.adj
corr.test(swiss[1:4], adjust = "BH")$ci.adj
