library(xgboost)
library(caret)
library(MASS)
X <- as.matrix(Boston[, -14])
y <- Boston$medv
dtrain <- xgb.DMatrix(data = X, label = y)
params <- list(objective = "reg:squarederror", booster = "gbtree", eta = 0.3, gamma = 0, max_depth = 3,
    min_child_weight = 4, subsample = 1, colsample_bytree = 1, nthread = 1)
set.seed(1)
cv <- xgb.cv(params = params, data = dtrain, nrounds = 10, nfold = 3, showsd = T, stratified = F,
    print_every_n = 4, early_stopping_rounds = 3, maximize = F)
cv$evaluation_log
m <- xgb.train(data = dtrain, params = params, nrounds = 10)
head(predict(m, dtrain))
mat <- xgb.importance(feature_names = colnames(X), model = m)
mat[1:3]
xgb.plot.importance(mat[1:5, ])
m <- xgboost(data = X, label = y, nrounds = 5, objective = "reg:squarederror", max.depth = 2,
    eta = 1, nthread = 1, verbose = 0)
head(predict(m, X))
m <- xgboost(X, factor(y > 22), nrounds = 5, max_depth = 2, nthreads = 1)
head(predict(m, X, type = "class"))
m
dim(dtrain)
head(getinfo(dtrain, "label"))
