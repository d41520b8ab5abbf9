# Each method of train on mixed data, through a formula and through x and y.
library(caret)
data(birthwt, package = "MASS")
births <- transform(birthwt, low = factor(low, labels = c("no", "yes")), race = factor(race), smoke = factor(smoke))
control <- trainControl("cv", 3, classProbs = TRUE, savePredictions = TRUE)
for (method in c("glm", "rpart", "rpart2", "rpart1SE", "rf", "knn", "lda", "qda", "svmLinear2")) {
  set.seed(5)
  fit <- train(low ~ age + lwt + race + smoke, births, method = method, trControl = control, tuneLength = 2)
  print(fit$results)
  print(fit$pred[c(1, 100), ])
  print(predict(fit, births[4:6, ], type = "prob"))
  print(predict(fit, births[4:6, ]))
  print(varImp(fit))
  print(runif(1))
}
for (method in c("lm", "glm", "rpart", "rpart2", "rf", "knn", "svmLinear2")) {
  set.seed(6)
  fit <- train(births[c("age", "lwt", "ftv")], births$bwt, method = method, trControl = trainControl("boot", 3), tuneLength = 2)
  print(fit$results)
  print(fit$resample)
  print(predict(fit, births[4:6, c("age", "lwt", "ftv")]))
  print(head(predict(fit), 2))
  print(varImp(fit))
  print(runif(1))
}
set.seed(7)
fit <- train(births[c("age", "race", "lwt")], births$low, ntree = 30, nodesize = 3, trControl = trainControl("cv", 3, verboseIter = TRUE), tuneLength = 2)
fit$finalModel
fit <- train(mpg ~ ., mtcars, method = "lmStepAIC", trace = FALSE, trControl = trainControl("cv", 3, verboseIter = TRUE))
fit
fit$finalModel
fit <- train(low ~ age + lwt + race, births, method = "glmStepAIC", direction = "backward", trace = 0, trControl = trainControl("cv", 3))
fit
coef(fit$finalModel)
fit <- train(low ~ age + log(lwt), births, method = "glm", family = binomial("probit"), trControl = trainControl("none"))
summary(fit)
fit$results
fit <- train(low ~ . - bwt, births, method = "rpart", parms = list(split = "information"), control = rpart::rpart.control(minsplit = 5), trControl = trainControl("LGOCV", 2, p = 0.6, verboseIter = TRUE))
fit
fit <- train(as.matrix(iris[1:4]), iris$Species, method = "lda", prior = c(0.2, 0.3, 0.5), preProcess = "pca", trControl = trainControl("cv", 3))
fit
fit$finalModel
fit$preProcess
file <- tempfile()
saveRDS(fit, file)
table(predict(readRDS(file), iris[1:4]))
fit <- train(Ozone ~ ., airquality, method = "lm", na.action = na.omit, trControl = trainControl("cv", 2))
fit
predict(fit, airquality[3:8, ])
predict(fit, airquality[3:8, ], na.action = na.pass)
head(residuals(fit), 2)
head(fitted(fit), 2)
names(fit$trainingData)
rare <- data.frame(y = iris$Species, a = iris$Sepal.Length, b = c(1, rep(0, 149)))
fit <- suppressWarnings(train(y ~ ., rare, method = "lda", trControl = trainControl("cv", 3)))
fit$resample
fit$results
near <- knn3(Species ~ ., iris, k = 4)
near
predict(near, iris[c(71, 84), ])
predict(knnreg(mtcars[2:4], mtcars$mpg, k = 3), mtcars[1:3, 2:4])
