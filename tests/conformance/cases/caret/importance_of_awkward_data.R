library(caret); library(MASS); data(Glass, package = "mlbench"); cv <- trainControl("cv", 2)
filterVarImp(Glass[1:4], Glass$Type)
set.seed(1); varImp(train(Type ~ ., Glass, method = "knn", tuneLength = 1, trControl = cv))
filterVarImp(Cars93[c("Type", "AirBags", "Horsepower")], Cars93$Price, nonpara = TRUE)
filterVarImp(Cars93[c("Type", "Origin", "RPM")], Cars93$Price)
f <- Price ~ Type + AirBags + Horsepower + Origin
set.seed(2); varImp(train(f, Cars93, method = "rpart1SE", trControl = cv))
set.seed(3); bags <- train(f, Cars93, method = "treebag", nbagg = 4, trControl = cv); varImp(bags); predictors(bags)
set.seed(4); l <- train(factor(low) ~ age + factor(race), birthwt, method = "lda", trControl = cv); l$finalModel$means; varImp(l)
set.seed(5); train(mpg ~ wt + hp, mtcars, method = "svmLinear2", tuneLength = 1, trControl = cv)$finalModel$call
predictors(train(f, Cars93, method = "lmStepAIC", trace = 0, trControl = trainControl("none")))
tied <- data.frame(Overall = c(5, 1, 5, 3, 1, 5, 1, 5), row.names = letters[1:8])
set.seed(6); structure(list(importance = tied, model = "tied", calledFrom = "varImp"), class = "varImp.train")
