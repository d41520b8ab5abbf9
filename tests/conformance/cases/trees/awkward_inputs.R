# Unusual formulas, responses and settings.
library(rpart)
set.seed(1)
rpart(mpg ~ wt + offset(hp), mtcars, maxdepth = 1)
rpart(mpg ~ poly(wt, 2), mtcars, maxdepth = 1)
rpart(iris[5:1], maxdepth = 1)
rpart("mpg ~ wt", mtcars[1, ])
rpart(Species ~ ., iris[51:150, ])
rpart(Species ~ ., iris, method = "anova", maxdepth = 1)
rpart(cyl ~ wt, mtcars, method = "class", maxdepth = 1)
rpart(mpg ~ ., mtcars, minsplit = 1)
rpart(am ~ ., mtcars, minsplit = 1, cp = -1, method = "class")
rpart(I(mpg * 0) ~ wt, mtcars)$cptable
rpart(mpg ~ hp + wt - hp + hp, mtcars)$ordered
rpart(mpg ~ wt, mtcars, xval = 50)$cptable
rpart(mpg ~ wt, mtcars, xval = 1)$cptable
rpart(Ozone ~ ., airquality, xval = rep(1:3, 51))$cptable
unlist(rpart(mpg ~ wt, mtcars, minbucket = 2, control = list(cp = 0.1))$control)
odd <- data.frame(y = 1:40, x = c(Inf, 2:39, -Inf), `a day` = as.Date("2020-01-01") + 1:40, check.names = FALSE)
(fit <- rpart(y ~ ., odd, maxdepth = 1))
fit$splits
predict(rpart(y ~ x, odd), odd[c(1, 40), ])
weighted <- rpart(Species ~ ., iris, weights = rep(c(1e5, 33.3, 0.001), each = 50), maxdepth = 1)
summary(weighted)
