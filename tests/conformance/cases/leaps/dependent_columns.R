# A column that is a sum of others can still make the best small model, and counts in Cp.
library(leaps)
d <- data.frame(mtcars[1:4], z = mtcars$cyl + mtcars$hp / 10, none = 0, mtcars[5:7])
for (method in c("exhaustive", "forward", "backward")) {
  found <- suppressWarnings(regsubsets(mpg ~ ., d, nvmax = 1, method = method))
  print(summary(found))
  print(summary(found)$cp)
}
last <- transform(mtcars[1:6], z = wt + hp)
summary(suppressWarnings(regsubsets(mpg ~ ., last, nvmax = 3, force.out = "cyl")))$cp
