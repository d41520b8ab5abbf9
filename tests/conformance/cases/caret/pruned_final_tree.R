library(caret); library(mlbench); library(e1071); library(randomForest); library(ipred)
data(BreastCancer); w <- BreastCancer[-1]
w[1:9] <- lapply(w[1:9], function(x) as.numeric(as.character(x))); whole <- na.omit(w)
set.seed(300)
m <- train(Class ~ ., whole, method = "rpart", metric = "Kappa",
    trControl = trainControl("cv", 4, selectionFunction = "oneSE", returnResamp = "all"))
m$finalModel; m$finalModel$control$cp; m$finalModel$variable.importance; varImp(m); head(m$resample, 4)
update(m, list(cp = 0.02))$finalModel$cptable
set.seed(1); best.svm(iris[1:4], iris$Species, cost = 1:2, gamma = c(0.1, 1), tunecontrol = tune.control(cross = 3))
set.seed(2); r <- randomForest(Class ~ ., w[20:27, ], na.action = na.exclude, ntree = 20)
predict(r); predict(r, type = "prob"); r$y
set.seed(3); predict(randomForest(Ozone ~ Wind, airquality[1:8, ], na.action = na.omit, ntree = 20))
set.seed(4); saveRDS(bagging(mpg ~ ., mtcars, nbagg = 10, coob = TRUE), file <- tempfile()); readRDS(file)
tryCatch(train(am > 0 ~ wt, mtcars), error = conditionMessage)
