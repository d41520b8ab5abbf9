# train and its helpers on wider data: German credit, Sacramento house prices and sonar returns.
suppressMessages({library(caret); library(pROC)})
data(GermanCredit); data(Sacramento); data(Sonar, package="mlbench"); data(Soybean, package="mlbench")
g <- GermanCredit[1:300, c(1:14, 20:24)]; s <- Sacramento[1:200, c("beds","baths","sqft","type","latitude","price")]
for (seed in 11:12) for (m in c("glm","rpart","rf","knn","lda")) {
  set.seed(seed); ctl <- trainControl(c("cv","boot")[seed-10], 3, classProbs=seed==11, summaryFunction=if (seed==11) twoClassSummary else defaultSummary, savePredictions="final")
  f <- suppressWarnings(if (m=="rf") train(Class~., g, ntree=20, trControl=ctl) else train(Class~., g, method=m, preProcess=c("nzv","center","scale"), trControl=ctl))
  print(f$results); print(f$resample); print(head(f$pred,2)); print(table(predict(f, GermanCredit[301:400,]))); print(varImp(f), top=4); print(runif(1))
}
for (m in c("lm","rpart","rf","knn")) { set.seed(3); f <- suppressWarnings(train(log(price)~., s, method=m, tuneLength=4, trControl=trainControl("repeatedcv",3,2))); print(f); print(predict(f, s[1:2,])); print(varImp(f)$importance)}
set.seed(4); i <- createDataPartition(Sonar$Class, p=.75, list=FALSE)
f <- train(Class~., Sonar[i,], method="lda", preProcess=c("corr","pca"), trControl=trainControl("cv",3,preProcOptions=list(thresh=.8,cutoff=.8))); f
confusionMatrix(predict(f, Sonar[-i,]), Sonar$Class[-i], positive="R")
roc(Sonar$Class[-i], predict(f, Sonar[-i,], type="prob")[,"M"], levels=rev(levels(Sonar$Class)), quiet=TRUE)
findCorrelation(cor(Sonar[1:60]), .7); findCorrelation(cor(Sonar[1:60]), .7, exact=FALSE)
nearZeroVar(Soybean, saveMetrics=TRUE)[18:28,]
for (seed in 1:4) { set.seed(seed); print(sapply(createFolds(Sacramento$price, 3+seed*3), sum)); print(sum(createDataPartition(Sacramento$beds, p=.7)[[1]])); print(sapply(createFolds(Sacramento$city, 4), sum)) }
train(Species~., iris, method="rpart", tuneGrid=data.frame(cp=.01), trControl=trainControl("cv",3))
f <- train(Species~., iris, method="knn", tuneGrid=data.frame(k=c(10,3,1)), trControl=trainControl("cv",3,returnResamp="all",verboseIter=TRUE)); f$results; f$bestTune; f$resampledCM[1:2,]; f$control$seeds
f <- train(mpg~wt, mtcars, method="lm", trControl=trainControl("cv",2,verboseIter=TRUE))
f <- train(mpg~wt, mtcars, method="rpart", trControl=trainControl("none",verboseIter=TRUE))
f <- train(mpg~wt, mtcars, weights=hp, method="lm", trControl=trainControl("none")); runif(1)
train(mpg~wt, mtcars, method="lm", trControl=trainControl(index=createFolds(mtcars$mpg,3,returnTrain=TRUE)))
train(iris[2:5], iris[,1], method="lm", preProcess="center", trControl=trainControl("cv",6,returnData=FALSE))
x <- airquality[-4]
train(x[-2], airquality$Temp, method="knn", preProcess="knnImpute", trControl=trainControl("cv",2))
f <- train(mpg~wt+hp, mtcars, method="knn", trControl=trainControl("cv",3,predictionBounds=c(15,25))); f$results; range(predict(f))
f <- train(ordered(cyl)~wt+hp, mtcars, method="rpart", trControl=trainControl("cv",3)); head(predict(f)); f
p <- preProcess(Sacramento[1:50,], c("BoxCox","center","scale","pca")); p; head(predict(p,Sacramento),2)[-(1:2)]
