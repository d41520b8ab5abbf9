# Grid searches by cross-validation, a fixed split and the bootstrap.
library(e1071)
set.seed(1)
tuned <- tune(svm, Species ~ ., data = iris, kernel = "linear", ranges = list(cost = c(0.1, 1), gamma = 1:2))
tuned
summary(tuned)
names(tuned)
summary(tuned$best.model)
table(predict(tuned$best.model, iris))
names(tuned$train.ind)[1:2]
lengths(unname(c(tuned$train.ind)))
tuned$best.parameters$cost
summary(tune.svm(iris[, 1:4], iris$Species, cost = 1:2, gamma = 0.5, tunecontrol = tune.control(sampling = "fix")))
tune.svm(mpg ~ wt, data = mtcars, kernel = "radial", cost = 1:2, gamma = c(0.5, 2))$best.model
tune(svm, mpg ~ ., data = mtcars, tunecontrol = tune.control(sampling = "boot"))
summary(tune("svm", train.x = mtcars[, 2:5], train.y = mtcars$mpg,
             ranges = list(kernel = c("linear", "radial"), cost = 2^(0:1)), tunecontrol = tune.control(cross = 4)))
library(randomForest)
summary(tune(randomForest, mpg ~ ., data = mtcars, ranges = list(mtry = 2:3), ntree = 10))
tune(lm, mpg ~ wt, data = mtcars, tunecontrol = tune.control(error.fun = function(a, b) mean(abs(a - b))))
runif(1)
