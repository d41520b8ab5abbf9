# Left out, as rformula stops at them:
#   head(extractPrediction(list(m3)))
library(caret)
library(mlbench)
data(PimaIndiansDiabetes)
d <- PimaIndiansDiabetes
set.seed(32343)
inTrain <- createDataPartition(y = d$diabetes, p = 0.75, list = FALSE)
training <- d[inTrain, ]
testing <- d[-inTrain, ]
modelFit <- train(diabetes ~ ., data = training, method = "glm")
modelFit
modelFit$finalModel
summary(modelFit)
confusionMatrix(predict(modelFit, newdata = testing), testing$diabetes)
preObj <- preProcess(training[, -9], method = c("BoxCox"))
preObj
preProc <- preProcess(log10(training[, -9] + 1), method = "pca", pcaComp = 2)
trainPC <- predict(preProc, log10(training[, -9] + 1))
head(trainPC)
preProc$rotation
modelFit <- train(x = trainPC, y = training$diabetes, method = "glm")
modelFit
modelFit <- train(diabetes ~ ., method = "glm", preProcess = "pca", data = training, trControl = trainControl(preProcOptions = list(thresh = 0.8)))
modelFit
modelFit$preProcess
varImp(modelFit)
m3 <- train(as.factor(diabetes) ~ glucose + mass, data = training, method = "lda", trControl = trainControl(method = "cv",
    5))
m3
m3$finalModel
print(m3, digits = 3)
names(m3)
m3$modelInfo$parameters
M <- abs(cor(training[, -9]))
diag(M) <- 0
which(M > 0.4, arr.ind = T)
round(confusionMatrix(predict(m3, testing), testing$diabetes)$overall, 3)
confusionMatrix(table(predict(m3, testing), testing$diabetes), positive = "pos")$byClass["F1"]
predictors(m3)
m3$resample
