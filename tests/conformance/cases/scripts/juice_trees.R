require(ISLR); require(rpart); require(randomForest)
set.seed(101)
ind <- sample(2, nrow(OJ), replace=TRUE, prob=c(0.7, 0.3))
trainData <- OJ[ind==1,]
testData <- OJ[ind==2,]
fit <- rpart(Purchase ~ ., data=trainData, method="class", parms=list(split="information"), control=rpart.control(cp=0.005, minbucket=10))
printcp(fit)
best <- fit$cptable[which.min(fit$cptable[,"xerror"]),"CP"]
pfit <- prune(fit, cp=best)
print(pfit)
plot(pfit, uniform=TRUE, margin=.1); text(pfit, use.n=TRUE, cex=.8)
round(100*fit$variable.importance/sum(fit$variable.importance))
head(predict(pfit, testData))
tab <- table(testData$Purchase, predict(pfit, testData, type="class")); tab
1-sum(diag(tab))/sum(tab)
sum(pfit$frame$var == "<leaf>")
oob <- double(3)
for(mtry in 1:3) {
  rf <- randomForest(Purchase ~ ., data=trainData, mtry=mtry, ntree=40, importance=T)
  oob[mtry] <- rf$err.rate[40,1]
  cat(mtry, " ")
}
oob
rf
imp <- as.data.frame(importance(rf))
imp$var <- rownames(imp)
head(imp[order(imp$MeanDecreaseGini, decreasing=T), c(5,3,4)])
summary(treesize(rf))
head(getTree(rf, 1, labelVar=TRUE), 3)
