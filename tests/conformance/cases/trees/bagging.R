library(ipred); library(caret); library(MASS); library(rpart)
set.seed(1); b <- bagging(Species ~ ., data=iris, nbagg=10, coob=TRUE); b; b$err; names(b)
table(predict(b), iris$Species, useNA="ifany"); predict(b, iris[c(1, 71, 134), ], type="prob"); predict(b, iris[c(1, 71, 134), -5]); runif(1)
set.seed(2); r <- bagging(medv ~ ., Boston, coob=TRUE, nbagg=15); r; head(predict(r, Boston)); head(predict(r)); varImp(r)
set.seed(3); o <- bagging(Ozone ~ ., airquality, nbagg=5, control=rpart.control(minsplit=5, xval=0)); o; predict(o, airquality[4:6, ])
set.seed(3); o <- bagging(Type ~ Price + Origin + AirBags, Cars93, nbagg=4, control=rpart.control(cp=0.05)); table(predict(o, Cars93)); runif(1)
set.seed(4); t <- train(type ~ ., Pima.tr, method="treebag", trControl=trainControl("cv", 3, classProbs=TRUE)); t; t$finalModel; varImp(t)
head(predict(t, Pima.te)); head(predict(t, Pima.te, type="prob"), 3)
set.seed(5); t <- train(Boston[, -14], Boston$medv, method="treebag", nbagg=5, trControl=trainControl("cv", 3)); t; head(predict(t, Boston)); varImp(t, scale=FALSE)
train(iris[, 1:4], iris$Species, method="qda", trControl=trainControl("none"))$finalModel$call
train(iris[, 1:4], iris$Species, method="lda", trControl=trainControl("none"))$finalModel
