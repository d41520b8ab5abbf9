# Every kind of resampling, with sampling inside the folds, weights and random search.
library(caret)
data(Pima.tr, package = "MASS")
set.seed(3)
for (kind in c("LGOCV", "boot632", "repeatedcv")) {
  fit <- train(mpg ~ wt + hp, data = mtcars, method = "lm", trControl = trainControl(kind, number = 3))
  print(fit)
  print(fit$results)
  print(fit$resample)
}
train(mpg ~ wt, mtcars, method = "lm", trControl = trainControl("timeslice", initialWindow = 20, horizon = 3, skip = 2))$resample
train(mpg ~ wt, mtcars, method = "lm", trControl = trainControl("timeslice", initialWindow = 20, horizon = 3, fixedWindow = FALSE))
train(mpg ~ ., mtcars, ntree = 30, trControl = trainControl("oob"))
train(type ~ ., Pima.tr, ntree = 30, trControl = trainControl("oob"))$results
loo <- train(mpg ~ wt + hp, mtcars, method = "knn", trControl = trainControl("LOOCV"))
loo
loo$results
head(loo$pred, 4)
loo <- train(type ~ ., Pima.tr[1:40, ], method = "rpart", trControl = trainControl("LOOCV", classProbs = TRUE))
loo
head(loo$pred, 4)
for (how in c("down", "up")) print(train(type ~ ., Pima.tr, method = "glm", preProcess = if (how == "up") "range", trControl = trainControl("cv", 3, sampling = how)))
for (method in c("rf", "knn", "rpart", "svmLinear2")) print(train(type ~ ., Pima.tr, method = method, trControl = trainControl("cv", 2, search = "random"))$results)
train(mpg ~ wt, mtcars, weights = hp, method = "lm", trControl = trainControl("cv", 3))$finalModel
train(type ~ ., Pima.tr, method = "rpart", tuneLength = 4, trControl = trainControl("cv", 3, selectionFunction = "tolerance"))
train(mpg ~ wt, mtcars, method = "lm", tuneGrid = expand.grid(.intercept = c(TRUE, FALSE)), metric = "MAE", trControl = trainControl("cv", 3))
train(type ~ ., Pima.tr, method = "lda", metric = "logLoss", trControl = trainControl("cv", 3, classProbs = TRUE, summaryFunction = mnLogLoss))
own <- function(data, lev = NULL, model = NULL) c(worst = max(abs(data$obs - data$pred)), defaultSummary(data))
train(mpg ~ ., mtcars, method = "knn", metric = "worst", maximize = FALSE, preProc = c("nzv", "BoxCox", "pca"), trControl = trainControl("cv", 3, summaryFunction = own))
train(Ozone ~ ., airquality[!is.na(airquality$Ozone), ], method = "glm", na.action = na.pass, preProcess = "medianImpute", trControl = trainControl("cv", 3))$finalModel
train(Ozone ~ ., airquality, method = "knn", na.action = na.omit, tuneGrid = data.frame(k = 4), trControl = trainControl("cv", 3))$finalModel
