# Left out, as rformula stops at them:
#   m <- train(wage ~ age + year + health, data = training, method = "leapForward", trCon
library(ISLR)
library(caret)
data(Wage)
Wage <- subset(Wage, select = -c(logwage))
set.seed(1)
inTrain <- createDataPartition(y = Wage$wage, p = 0.2, list = FALSE)
training <- Wage[inTrain, ]
testing <- Wage[-inTrain, ]
p <- featurePlot(x = training[, c("age", "education", "jobclass")], y = training$wage, plot = "pairs")
dummies <- dummyVars(wage ~ jobclass, data = training)
head(predict(dummies, newdata = training))
nearZeroVar(training, saveMetrics = TRUE)
modFit <- train(wage ~ age + jobclass + education, method = "lm", data = training)
finMod <- modFit$finalModel
print(modFit)
finMod
summary(finMod)
plot(finMod, 1, pch = 19, cex = 0.5, col = "#00000010")
modFitAll <- train(wage ~ ., data = training, method = "lm")
modFitAll
varImp(modFitAll)
head(predict(modFitAll, testing))
anova(finMod)
head(resid(modFit))
coef(modFit$finalModel)
dmy <- dummyVars(" ~ .", data = training[, c("age", "race", "health")], fullRank = T)
head(data.frame(predict(dmy, newdata = training)), 3)
head(predict(dummyVars(~race * age + health:jobclass, data = training), training), 2)
head(predict(dummyVars(~race:health, data = training, levelsOnly = TRUE), training), 2)
m <- train(log(wage) ~ poly(age, 2) + education, data = training, method = "lm", trControl = trainControl(method = "LOOCV"))
m
m$results
m <- train(wage ~ age + year, data = training, method = "glm", family = gaussian, trControl = trainControl("cv"))
m
m$finalModel
