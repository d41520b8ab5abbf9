# One fit of each kind that can be stored. format_1.rds is `saveRDS(fits)` by the version that
# introduced format 1: never write it again, since users' files are like it.
set.seed(1)
fits <- list(
  lm = lm(mpg ~ poly(wt, 2) + factor(cyl), mtcars, weights = hp),
  aov = aov(mpg ~ factor(cyl), mtcars),
  step = step(lm(mpg ~ wt + qsec + drat, mtcars), trace = 0),
  glm = glm(am ~ wt, binomial, mtcars),
  rpart = rpart::rpart(mpg ~ ., mtcars),
  classification_tree = rpart::rpart(factor(am) ~ ., mtcars),
  rpartXse = DMwR::rpartXse(mpg ~ ., mtcars),
  forest = randomForest::randomForest(mpg ~ ., mtcars, ntree = 5),
  classification_forest = randomForest::randomForest(factor(am) ~ wt, mtcars, ntree = 5),
  svm = e1071::svm(mpg ~ ., mtcars),
  naiveBayes = e1071::naiveBayes(factor(am) ~ wt + hp, mtcars),
  lda = MASS::lda(am ~ wt + hp, mtcars),
  qda = MASS::qda(am ~ wt + hp, mtcars),
  knn3 = caret::knn3(factor(am) ~ wt + hp, mtcars),
  train = caret::train(mpg ~ wt, mtcars, method = "lm", trControl = caret::trainControl("cv", 2)),
  preProcess = caret::preProcess(mtcars),
  loess = loess(mpg ~ wt, mtcars),
  prcomp = prcomp(mtcars, rank. = 2)
)
