library(e1071); library(rpart); library(randomForest)
set.seed(1); k <- tune.knn(iris[, 1:4], iris[, 5], k=1:4, tunecontrol=tune.control(sampling="boot")); summary(k); k$best.model$k; plot(k)
set.seed(2); r <- tune.rpart(Species ~ ., data=iris, minsplit=c(5, 60), cp=c(0.01, 0.45)); summary(r); r$best.model; r$best.model$call; plot(r)
set.seed(3); tune.rpart(mpg ~ ., data=mtcars, minsplit=c(5, 10))
set.seed(4); s <- tune.svm(Species ~ ., data=iris, cost=c(1, 4), kernel="linear", gamma=1:2); s; s$best.model
set.seed(5); best.svm(Species ~ ., data=iris, cost=2)
set.seed(5); best.svm(iris[, 1:4], y=iris[, 5], tunecontrol=tune.control(cross=3))
set.seed(6); tune.randomForest(iris[, 1:4], iris[, 5], mtry=1:2, ntree=10)
moment(mtcars$mpg, 3, center=TRUE); moment(c(-1, NA, 3), absolute=TRUE, na.rm=TRUE)
