library(ISLR)
data("Default")
set.seed(42)
idx <- sample(seq_len(nrow(Default)), size = floor(0.75 * nrow(Default)))
train <- Default[idx, ]; test <- Default[-idx, ]
prop.table(table(train$default))
by(train$balance, train$default, summary)
contrasts(train$default)
logit <- glm(default ~ balance + income + student, family = binomial(link = 'logit'), data = train)
summary(logit)
exp(cbind(OR = coef(logit), confint.default(logit)))
anova(logit, test = "Chisq")
1 - logit$deviance/logit$null.deviance
with(logit, pchisq(null.deviance - deviance, df.null - df.residual, lower.tail = FALSE))
p <- predict(logit, newdata = test, type = "response")
results <- data.frame()
for (cutoff in seq(0.1, 0.5, by = 0.1)) {
  cm <- table(actual = test$default, predicted = p > cutoff)
  results <- rbind(results, data.frame(cutoff, acc = sum(diag(cm))/sum(cm), sens = cm[2,2]/sum(cm[2,]), spec = cm["No","FALSE"]/rowSums(cm)[1]))
}
results
results[which.max(results$sens + results$spec), ]
print(cm)
sprintf("Accuracy: %.2f%%", 100*mean(ifelse(p > .5, "Yes", "No") == test$default))
decile <- cut(p, quantile(p, 0:10/10), include.lowest = TRUE, labels = FALSE)
t(sapply(split(test$default == "Yes", decile), function(z) c(n = length(z), rate = mean(z))))
mcnemar.test(cm)
drop1(logit, test = "LRT")
library(MASS)
l <- lda(default ~ balance + student, data = train)
l
table(predict(l, test)$class, test$default, dnn = c("lda", "truth"))
