# Left out, as rformula stops at them:
#   rpart.rules(fit)
library(rpart)
library(rpart.plot)
library(randomForest)
t <- as.data.frame(Titanic)
t <- t[rep(1:nrow(t), t$Freq), 1:4]
set.seed(415)
t <- t[sample(nrow(t), 600), ]
train <- data.frame(PassengerId = 1:600, Survived = as.integer(t$Survived == "Yes"), Pclass = as.integer(t$Class),
    Sex = tolower(t$Sex), Age = ifelse(t$Age == "Child", round(runif(600, 1, 15)), round(runif(600,
        16, 70))), SibSp = rpois(600, 0.5), Fare = round(rexp(600, 1/30), 2), Embarked = sample(c("S",
        "C", "Q"), 600, T, c(0.7, 0.2, 0.1)))
train$Age[sample(600, 100)] <- NA
test <- train[501:600, -2]
train <- train[1:500, ]
fit <- rpart(Survived ~ Pclass + Sex + Age + SibSp + Fare + Embarked, data = train, method = "class")
fit
plot(fit)
text(fit)
plot(fit, uniform = TRUE, branch = 0.5, margin = 0.1)
text(fit, use.n = TRUE, all = TRUE, cex = 0.8, pretty = 0)
table(predict(fit, test, type = "class"))
Agefit <- rpart(Age ~ Pclass + Sex + SibSp + Fare + Embarked, data = train[!is.na(train$Age),
    ], method = "anova")
set.seed(1)
ri <- rfImpute(factor(Survived) ~ Pclass + Age + Fare, train, iter = 2, ntree = 30)
head(ri)
train$Age[is.na(train$Age)] <- predict(Agefit, train[is.na(train$Age), ])
set.seed(415)
fit <- randomForest(as.factor(Survived) ~ Pclass + Sex + Age + SibSp + Fare + Embarked, data = train,
    importance = TRUE, ntree = 100)
fit
varImpPlot(fit)
head(predict(fit, test), 12)
plot(fit, ylim = c(0, 0.36))
legend("topright", colnames(fit$err.rate), col = 1:3, fill = 1:3)
imp <- importance(fit)
data.frame(Variables = row.names(imp), Importance = round(imp[, "MeanDecreaseGini"], 2))
fit2 <- randomForest(Survived ~ Pclass + Sex + Age, data = train, ntree = 50)
fit2
summary(fit2)
summary(fit)
str(fit$confusion)
f3 <- rpart(train$Survived ~ train$Sex + train$Age, method = "class", control = rpart.control(minsplit = 2,
    cp = 0.005, maxdepth = 3))
f3
printcp(f3)
plotcp(f3)
f3$variable.importance
summary(f3, cp = 0.1)
rsq.rpart(Agefit)
library(caret)
train$Survived <- factor(train$Survived)
set.seed(2348)
cv <- createMultiFolds(train$Survived, k = 3, times = 2)
ctrl <- trainControl(method = "repeatedcv", number = 3, repeats = 2, index = cv)
train$Sex <- factor(train$Sex)
set.seed(34324)
r <- train(x = train[, c("Pclass", "Sex", "SibSp")], y = train$Survived, method = "rf", tuneLength = 3,
    ntree = 30, trControl = ctrl)
r
r <- train(x = train[, c("Pclass", "Sex", "SibSp", "Embarked")], y = train$Survived, method = "rpart",
    tuneLength = 10, trControl = ctrl)
r
prp(r$finalModel, type = 0, extra = 1, under = TRUE)
r$finalModel
r <- train(Survived ~ Sex + Age + Embarked, data = train, method = "glm", family = "binomial",
    trControl = ctrl)
summary(r)
r <- train(Survived ~ Sex + Age + Embarked, data = train, method = "glm", family = binomial(link = "probit"),
    trControl = ctrl)
r
