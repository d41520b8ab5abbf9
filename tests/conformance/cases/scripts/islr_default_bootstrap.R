# Logistic regression on credit defaults: a split, thresholds, bootstrap errors and cv.glm.
require(ISLR); require(boot); require(caTools)
attach(Default)
prop.table(table(student, default), 1)
tapply(balance, list(default, student), mean)
detach(Default)
set.seed(101)
split <- sample.split(Default$default, SplitRatio = 0.7)
train <- subset(Default, split == TRUE); test <- subset(Default, split == FALSE)
train[-(1:2)] <- scale(train[-(1:2)])
test[, 3:4] <- scale(test[, 3:4])
fit <- glm(default ~ ., family = binomial(link = "logit"), data = train)
summary(fit)
exp(cbind(OR = coef(fit), confint.default(fit)))
p <- predict(fit, newdata = test[-1], type = "response")
for (cut in c(.1, .3, .5)) {
  cm <- table(actual = test$default, predicted = p > cut)
  print(addmargins(cm))
  cat(sprintf("cut %.1f: accuracy %5.2f%%, recall %.3f\n", cut, 100 * sum(diag(cm)) / sum(cm), cm[2, 2] / sum(cm[2, ])))
}
boot.fn <- function(data, index) coefficients(glm(default ~ income + balance, data = data, family = binomial, subset = index))
boot.fn(Default, 1:5000)
b <- boot(Default[1:3000, ], boot.fn, 25)
b
apply(b$t, 2, quantile, c(.025, .975))
cost <- function(r, pi = 0) mean(abs(r - pi) > 0.5)
small <- Default[1:2000, ]
cv.glm(small, glm(default ~ balance, binomial, small), cost, K = 5)$delta
1 - pchisq(fit$null.deviance - fit$deviance, fit$df.null - fit$df.residual)
with(summary(fit), 1 - deviance/null.deviance)
