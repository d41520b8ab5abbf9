library(boot)
fit <- glm(mpg ~ poly(hp, 2), data = mtcars)
set.seed(1)
cv <- cv.glm(mtcars, fit)
names(cv); cv$delta; cv$K; cv$call
runif(1)
cv.glm(mtcars, fit, K = 5)$delta
cv.glm(mtcars, fit, K = 10)[2:3]
tryCatch(cv.glm(mtcars, fit, K = 13), warning = conditionMessage)
runif(1)
logistic <- glm(am ~ wt, binomial, mtcars)
cv.glm(mtcars, logistic, function(r, pi = 0) mean(abs(r - pi) > 0.5), K = 8)$delta
cv.glm(mtcars, lm(mpg ~ wt, mtcars), K = 4)$delta
tryCatch(cv.glm(mtcars, fit, K = 1), error = conditionMessage)
for (degree in 1:3) print(cv.glm(cars, glm(dist ~ poly(speed, degree), data = cars), K = 10)$delta)
for (i in 1:6) print(cv.glm(cars[1:25, ], glm(dist ~ speed, data = cars[1:25, ]), K = 12)$delta)
