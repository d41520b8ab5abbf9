# 50 holdout runs each of svm, knn, lda and naiveBayes on iris
library(e1071)
library(class)
library(MASS)
# timed
rowMeans(replicate(50, {
  rows <- sample(150, 100)
  train <- iris[rows, ]
  test <- iris[-rows, ]
  c(mean(predict(svm(Species ~ ., train), test) == test$Species),
    mean(knn(train[1:4], test[1:4], train$Species, 3) == test$Species),
    mean(predict(lda(Species ~ ., train), test)$class == test$Species),
    mean(predict(naiveBayes(Species ~ ., train), test) == test$Species))
}))
