# Training logs, early stopping, factors, and how boosted models and their tables print.
library(xgboost)
options(digits = 5)
x <- as.matrix(mtcars[, -1])
all <- xgb.DMatrix(x, label = mtcars$mpg)
all
colnames(all)
head(getinfo(all, "label"))
set.seed(1)
fit <- xgb.train(list(max.depth = 2, eval_metric = "mae", eval_metric = "rmse", nthread = 1), all, 7,
                 evals = list(all = all), print_every_n = 4)
fit
attributes(fit)$evaluation_log
gain <- xgb.importance(model = fit)
gain
gain[2:3]
head(gain, 2)
head(predict(fit, x, iterationrange = c(1, 3)), 3)
train <- xgb.DMatrix(x[1:22, ], label = mtcars$mpg[1:22])
test <- xgb.DMatrix(x[23:32, ], label = mtcars$mpg[23:32])
stopped <- xgb.train(list(eta = 0.6, nthread = 1), train, 50, list(train = train, test = test), early_stopping_rounds = 3)
xgb.attributes(stopped)
predict(stopped, test)
attributes(xgb.train(list(nthread = 1), train, 22, list(a = test), verbose = 0))$evaluation_log
attributes(xgb.train(list(nthread = 1), train, 101, list(a = test), verbose = 0))$evaluation_log
flowers <- xgboost(iris[, 1:4], iris$Species, nrounds = 2, nthreads = 1)
flowers
predict(flowers, iris[c(1, 71), ])
predict(flowers, iris[c(1, 71), ], type = "class")
binary <- xgboost(mtcars[, 1:3], factor(mtcars$am), nrounds = 2, subsample = 0.7, nthreads = 1)
predict(binary, mtcars[1:2, ])
predict(binary, mtcars[1:2, ], type = "raw")
mixed <- xgboost(iris[, 2:5], iris[, 1], nrounds = 3, nthreads = 1)
predict(mixed, iris[c(1, 100), ])
xgb.importance(mixed)
old <- suppressWarnings(xgboost(data = x, label = mtcars$mpg, nrounds = 2, eta = 0.1, max.depth = 1, nthread = 1))
predict(old, x[1:2, ])
runif(1)
