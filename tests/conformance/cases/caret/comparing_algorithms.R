# Left out, as rformula stops at them:
#   p <- ggplot(results)
#   p <- densityplot(fit.knn, pch = "|")
#   p <- histogram(fit.knn)
#   pp <- preProcess(d[, 1:5], method = "bagImpute")
#   pp <- preProcess(d[, 1:5], method = c("center", "scale", "YeoJohnson"), verbose = TRU
#   pp <- preProcess(d[, c(1, 7, 8)], method = "expoTrans")
#   train(Species ~ ., iris, method = "multinom", trace = FALSE, trControl = control)$bes
library(caret)
library(mlbench)
library(dplyr)
data(Sonar)
data(PimaIndiansDiabetes2)
data(BreastCancer)
control <- trainControl(method = "cv", number = 3)
metric <- "Accuracy"
set.seed(7)
fit.lda <- train(Species ~ ., data = as_tibble(iris), method = "lda", metric = metric, trControl = control)
set.seed(7)
fit.cart <- train(Species ~ ., data = iris, method = "rpart", metric = metric, trControl = control)
set.seed(7)
fit.knn <- train(Species ~ ., data = iris, method = "knn", metric = metric, trControl = control)
results <- resamples(list(lda = fit.lda, cart = fit.cart, knn = fit.knn))
summary(results)
class(try(summary(diff(results)), silent = TRUE))
modelCor(results)
results$values
p <- dotplot(results)
p <- bwplot(results, scales = list(x = list(relation = "free"), y = list(relation = "free")))
p <- ggplot(fit.knn, highlight = TRUE)
p <- plot(fit.knn, print.thres = 0.5, type = "S")
p <- featurePlot(x = iris[, 1:4], y = iris[, 5], plot = "ellipse")
p <- featurePlot(x = iris[, 1:4], y = iris[, 5], plot = "density", scales = list(x = list(relation = "free")),
    pch = "|", auto.key = list(columns = 3))
set.seed(1)
iris %>% train(Species ~ ., data = ., method = "qda", trControl = control)
d <- PimaIndiansDiabetes2
set.seed(1)
m <- train(diabetes ~ ., d, method = "rpart", na.action = na.pass, trControl = control)
m
length(predict(m, d))
length(predict(m, d, na.action = na.pass))
set.seed(1)
m <- train(diabetes ~ ., d, method = "glm", na.action = na.omit, trControl = control)
m
set.seed(1)
m <- train(d[, -9], d$diabetes, method = "glm", preProcess = c("medianImpute", "nzv", "center",
    "scale"), trControl = control)
m
set.seed(1)
m <- train(diabetes ~ ., d, method = "knn", na.action = na.pass, preProcess = "knnImpute",
    tuneGrid = data.frame(k = c(3, 9)), trControl = trainControl("cv", 3, verboseIter = TRUE))
m
pp <- preProcess(d, method = "range")
pp
head(predict(pp, d), 2)
set.seed(1)
r <- rfe(Sonar[, 1:8], Sonar$Class, sizes = c(2, 4), rfeControl = rfeControl(functions = rfFuncs,
    method = "cv", number = 3), ntree = 20)
r
predictors(r)
m <- train(Class ~ ., na.omit(BreastCancer[, c(2, 3, 7, 11)]), method = "glm", trControl = trainControl("none"))
m
head(predict(m, type = "prob"), 2)
multiClassSummary(data.frame(obs = iris$Species, pred = predict(fit.lda, iris)), lev = levels(iris$Species))
modelLookup("rf")
getModelInfo("rpart")$rpart$parameters
set.seed(1)
str(createFolds(iris$Species, k = 3))
str(trainControl(method = "cv")[1:5])
class(try(confusionMatrix(c(1, 0, 1), c(1, 1, 1)), silent = TRUE))
confusionMatrix(factor(c(1, 1, 1)), factor(c(1, 0, 1)))
confusionMatrix(table(c(1, 0, 1) > 0, c(TRUE, FALSE, FALSE)))
confusionMatrix(iris$Species, iris$Species, mode = "everything")
summary(fit.knn)
summary(fit.lda)
fit.knn$modelInfo$label
fit.knn$finalModel$k
fit.cart$finalModel$variable.importance
set.seed(1)
set.seed(1)
train(Species ~ ., iris, method = "rf", ntree = 20, trControl = trainControl("cv", 3, search = "random"),
    tuneLength = 3)
set.seed(1)
train(mpg ~ ., mtcars, method = "lmStepAIC", trace = FALSE, trControl = control)$finalModel
set.seed(1)
train(mpg ~ wt, mtcars, method = "rf", ntree = 20, trControl = control)
