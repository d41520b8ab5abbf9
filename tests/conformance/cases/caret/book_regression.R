# Left out, as rformula stops at them:
#   rlmPCA <- train(trainingData$x, trainingData$y, method = "rlm", preProcess = "pca", t
#   p <- parallelplot(rs, metric = "RMSE")
#   train(medv ~ ., Boston, method = "glmnet", trControl = trainControl("cv", 3))
#   train(medv ~ ., Boston, method = "null", trControl = trainControl("cv", 3))
library(caret)
library(mlbench)
library(MASS)
set.seed(200)
trainingData <- mlbench.friedman1(100, sd = 1)
trainingData$x <- data.frame(trainingData$x)
testData <- mlbench.friedman1(200, sd = 1)
testData$x <- data.frame(testData$x)
knnModel <- train(x = trainingData$x, y = trainingData$y, method = "knn", preProc = c("center",
    "scale"), tuneLength = 4)
knnModel
postResample(pred = predict(knnModel, newdata = testData$x), obs = testData$y)
varImp(knnModel)
set.seed(100)
indx <- createFolds(trainingData$y, returnTrain = TRUE)
ctrl <- trainControl(method = "cv", index = indx)
set.seed(100)
lmTune <- train(x = trainingData$x, y = trainingData$y, method = "lm", trControl = ctrl)
lmTune
set.seed(100)
set.seed(100)
cartTune <- train(x = trainingData$x, y = trainingData$y, method = "rpart2", tuneLength = 6,
    trControl = ctrl)
cartTune
p <- plot(cartTune, scales = list(x = list(log = 10)))
varImp(cartTune, scale = FALSE, competes = FALSE)
defaultSummary(data.frame(obs = testData$y, pred = predict(lmTune, testData$x)))
simulated <- cbind(trainingData$x, y = trainingData$y)
library(randomForest)
model1 <- randomForest(y ~ ., data = simulated, importance = TRUE, ntree = 100)
varImp(model1, scale = FALSE)
rs <- resamples(list(lm = lmTune, cart = cartTune))
summary(rs)
p <- splom(rs)
p <- xyplot(rs)
p <- densityplot(rs)
p <- dotplot(diff(rs))
p <- bwplot(diff(rs))
compare_models(lmTune, cartTune)
p <- xyplot(testData$y ~ predict(lmTune, testData$x), type = c("p", "g"), xlab = "Predicted",
    ylab = "Observed")
p <- histogram(~y, data = simulated)
extendrange(c(1, 2))
cartTune$results[which.min(cartTune$results$RMSE), ]
cartTune$bestTune
getTrainPerf(cartTune)
predictors(lm(y ~ X1 + log(X2), simulated))
predictors(model1)
predictors(rpart::rpart(y ~ ., simulated))
tooHigh <- findCorrelation(cor(Boston), 0.75)
tooHigh
apply(Boston[, 1:3], 2, e1071::skewness)
trans <- preProcess(Boston, method = c("BoxCox", "center", "scale", "pca"))
trans
head(predict(trans, Boston)[, 1:4])
set.seed(1)
set.seed(1)
