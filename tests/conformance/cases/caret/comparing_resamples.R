# Lists of trained models: their resamples, differences, correlations and confusion matrices.
library(caret)
data(Pima.tr, package = "MASS")
control <- trainControl(method = "repeatedcv", number = 4, repeats = 2)
fits <- lapply(c(lda = "lda", tree = "rpart", knn = "knn"), function(method) {
  set.seed(2)
  train(type ~ ., data = Pima.tr, method = method, trControl = control)
})
all <- resamples(fits)
all
names(all)
summary(all, metric = "Kappa")
summary(all)$statistics$Accuracy
modelCor(all)
gaps <- diff(all)
gaps
summary(gaps)
sort(all, decreasing = TRUE)
head(as.data.frame(all), 3)
resamples(unname(fits))$models
confusionMatrix(fits$knn, norm = "none")
confusionMatrix(fits$knn, "average")
names(confusionMatrix(fits$knn))
varImp(fits$lda)
varImp(fits$knn, scale = FALSE)$importance
print(varImp(fits$tree), top = 3)
varImp(fits$tree$finalModel)
predictors(fits$tree)
predictors(fits$knn)
fits$knn$finalModel
print(fits$knn, showSD = TRUE)
print(fits$knn, digits = 3)
str(predict(fits, Pima.tr[1:3, ]))
modelLookup("rf")
filterVarImp(mtcars[2:5], mtcars$mpg)
filterVarImp(iris[1:4], iris$Species)
varImp(lm(mpg ~ wt + factor(cyl), mtcars))
set.seed(1)
varImp(randomForest::randomForest(Species ~ ., iris, ntree = 20, importance = TRUE))
varImp(randomForest::randomForest(mpg ~ wt + hp, mtcars, ntree = 20, importance = TRUE))
varImp(train(type ~ ., Pima.tr, ntree = 20, importance = TRUE, trControl = trainControl("none")))
varImp(train(Species ~ ., iris, ntree = 20, importance = TRUE, trControl = trainControl("none")))
