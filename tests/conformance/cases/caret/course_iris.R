library(caret)
library(randomForest)
set.seed(125)
inTrain <- createDataPartition(y = iris$Species, p = 0.7, list = FALSE)
training <- iris[inTrain, ]
testing <- iris[-inTrain, ]
modFit <- train(Species ~ ., data = training, method = "rf", prox = TRUE, ntree = 50)
modFit
modFit$finalModel
head(getTree(modFit$finalModel, k = 2))
table(predict(modFit, testing), testing$Species)
varImp(modFit$finalModel)
importance(modFit$finalModel)
class(modFit$finalModel)
head(predict(modFit$finalModel, testing))
set.seed(2)
m <- train(Species ~ ., data = training, method = "rf", importance = TRUE, ntree = 30, trControl = trainControl(method = "oob"))
m
varImp(m)
varImp(m, scale = FALSE)$importance
m <- train(Species ~ ., data = training, method = "treebag", trControl = trainControl(method = "cv",
    number = 3))
m
m <- train(Species ~ ., data = training, method = "knn", preProcess = c("center", "scale"),
    tuneLength = 5, trControl = trainControl(method = "cv", number = 3, classProbs = TRUE,
        savePredictions = "final"))
m
m$finalModel
head(m$pred)
head(predict(m, testing, type = "prob"))
confusionMatrix(m)
update(m, param = list(k = 3))
