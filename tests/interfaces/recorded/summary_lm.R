data <- mtcars
summary(lm(mpg ~ wt + hp, data = data))
