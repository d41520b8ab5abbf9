library(leaps)
regsubsets(mpg ~ ., mtcars, method = "forward", nvmax = 3)$rss
regsubsets(mpg ~ ., mtcars, method = "backward")$rss
weight <- lm(mpg ~ wt, mtcars)
lmtest::lrtest(weight, lm(mpg ~ hp, mtcars))
lmtest::lrtest(weight, weight)
summary(car::powerTransform(ISLR::Carseats$Price))
