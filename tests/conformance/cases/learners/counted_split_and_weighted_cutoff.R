library(caTools); library(pROC); library(MASS); library(e1071)
set.seed(1); for (count in c(1, 4, 80)) print(head(which(sample.split(Boston$rad, count)))); runif(1)
r <- roc(type ~ npreg, Pima.te, quiet = TRUE); r$predictor.name
coords(r, "best", best.weights = c(2, 0.3), ret = c("threshold", "youden", "closest.topleft"))
naiveBayes(Type ~ Luggage.room, Cars93)$tables
