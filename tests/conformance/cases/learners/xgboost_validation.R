library(xgboost); library(MASS)
d <- xgb.DMatrix(as.matrix(Boston[, -14]), label=Boston$medv)
p <- list(objective="reg:squarederror", eta=0.5, max_depth=3, nthread=1)
set.seed(1); cv <- xgb.cv(params=p, data=d, nrounds=40, nfold=3, print_every_n=10, early_stopping_rounds=2)
cv$early_stop$best_iteration; cv$niter; min(cv$evaluation_log$test_rmse_mean); runif(1)
set.seed(2); cv <- xgb.cv(p, d, 3, 4, showsd=FALSE); cv
b <- xgb.DMatrix(as.matrix(Pima.tr[, -8]), label=as.numeric(Pima.tr$type) - 1)
set.seed(3); cv <- xgb.cv(list(objective="binary:logistic", nthread=1), b, 20, 3, stratified=FALSE, metrics="auc", prediction=TRUE, early_stopping_rounds=2, verbose=FALSE); cv; head(cv$cv_predict$pred, 3); str(cv$folds)
set.seed(4); xgb.cv(list(objective="binary:logistic", nthread=1, subsample=0.7), b, 2, 3, stratified=FALSE); runif(1)
xgb.cv(p, d, 2, folds=list(1:200, 201:506))
m <- xgb.train(p, d[1:300, ], 5); length(m); variable.names(m)[1:2]
print(xgb.plot.importance(xgb.importance(model=m), top_n=3, rel_to_first=TRUE))
