library(caret)
library(ISLR)
library(MASS)
set.seed(107)
idx <- createDataPartition(Default$default, p = 0.1, list = FALSE)
tr <- Default[idx, ]
te <- Default[-idx, ][1:300, ]
ctrl <- trainControl(method = "repeatedcv", number = 3, repeats = 2, classProbs = TRUE, summaryFunction = twoClassSummary,
    savePredictions = "all", returnResamp = "all")
g <- train(default ~ ., tr, method = "glm", trControl = ctrl)
g
g$results
head(g$resample)
head(g$pred)
g$times$final[0]
k <- train(default ~ ., tr, method = "knn", trControl = ctrl, metric = "Spec", preProc = c("range"),
    tuneGrid = expand.grid(k = seq(1, 9, by = 4)))
k
head(k$resample)
str(k$bestTune)
k$results
print(k, showSD = TRUE)
varImp(g, scale = FALSE)
r <- resamples(list(GLM = g, KNN = k))
r
summary(r)$statistics$ROC
summary(r, metric = "Sens")
sort(r, decreasing = TRUE, metric = "ROC")
confusionMatrix(data = predict(g, te), reference = te$default, positive = "Yes", mode = "prec_recall")
cm <- confusionMatrix(predict(g, te), te$default, dnn = c("p", "o"))
cm$table
cm$overall["Accuracy"]
str(cm)
as.data.frame(cm$table)
cm[["byClass"]][1:2]
summary(cm)
names(cm)
t(as.matrix(cm, what = "classes"))
q <- train(default ~ balance + income, tr, method = "qda", trControl = trainControl("LOOCV"))
q
head(q$pred)
q$finalModel
s <- train(default ~ ., tr, method = "glmStepAIC", trControl = trainControl("none"))
s
summary(s)
exp(coef(g$finalModel))
anova(g$finalModel, test = "Chisq")
confint.default(g$finalModel)
AIC(g$finalModel)
head(fitted(g))
head(predict(g$finalModel, type = "response"))
w <- ifelse(tr$default == "Yes", 5, 1)
set.seed(1)
train(default ~ ., tr, method = "rpart", weights = w, trControl = trainControl("cv", 3))
set.seed(1)
train(default ~ ., tr, method = "rpart1SE", trControl = trainControl("boot", 3))
set.seed(1)
train(default ~ ., tr, method = "rpart", tuneLength = 5, parms = list(split = "information"),
    trControl = trainControl("boot632", 3))
set.seed(1)
train(default ~ ., tr, method = "lda", prior = c(0.5, 0.5), trControl = trainControl("cv",
    3, sampling = "up"))$finalModel
set.seed(1)
train(tr[, 3:4], as.character(tr$default), method = "rf", ntree = 15, nodesize = 20, tuneGrid = data.frame(mtry = sqrt(2)),
    trControl = trainControl("cv", 2))
set.seed(1)
train(balance ~ . - income, tr, method = "lm", metric = "Rsquared", tuneGrid = expand.grid(intercept = c(TRUE,
    FALSE)), trControl = trainControl("cv", 3))
set.seed(1)
train(balance ~ student * income + I(income^2), tr, method = "lm", trControl = trainControl("cv",
    3))$finalModel
set.seed(1)
train(balance ~ ., tr, method = "lm", metric = "MAE", na.action = na.exclude, verbose = FALSE,
    trControl = trainControl("cv", 3))
set.seed(1)
train(default ~ ., tr, method = "rf", ntree = 10, allowParallel = TRUE, verbose = FALSE, trainControl = ctrl,
    tuneLength = 1)
set.seed(1)
set.seed(1)
train(default ~ ., tr, method = "lda", verbose = FALSE, trControl = trainControl("cv", 2))
set.seed(1)
set.seed(1)
train(default ~ ., tr, method = "knn", prob = TRUE, trControl = trainControl("cv", 2))
set.seed(1)
train(default ~ ., tr, method = "glm", maxit = 100, control = list(maxit = 50), trControl = trainControl("cv",
    2))
set.seed(1)
train(default ~ ., tr, method = "glm", maxit = 100, trControl = trainControl("cv", 2), tuneLength = 10)
set.seed(1)
train(form = default ~ ., data = tr, model = "glm", ntree = 5, trControl = trainControl(method = "CV",
    number = 2))
set.seed(1)
train(default ~ ., tr, "glm", trControl = trainControl("cv", 2))
set.seed(1)
train(tr[, 3:4], tr$default, "lda", c("center"), trControl = trainControl("cv", 2))
set.seed(1)
train(default ~ ., data = tr, method = "rpart", cp = 0.002, maxdepth = 8, trControl = trainControl("cv",
    2))
set.seed(1)
set.seed(1)
