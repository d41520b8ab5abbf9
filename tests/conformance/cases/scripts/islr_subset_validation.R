# Choosing a model for graduation rates: best subsets, a validation set, then ten folds.
library(ISLR)
library(leaps)
data(College)
dim(College); sum(is.na(College))
College$AcceptRate = with(College, Accept/Apps)
College$Elite = as.factor(ifelse(College$Top10perc > 50, "Yes", "No"))
summary(College[, c("Private", "Elite", "Outstate", "Grad.Rate")])
College[which.max(College$Grad.Rate), 1:5]
College = College[College$Grad.Rate <= 100, ]
regfit.full = regsubsets(Grad.Rate ~ ., data = College, nvmax = 19)
reg.summary = summary(regfit.full)
c(adjr2 = which.max(reg.summary$adjr2), cp = which.min(reg.summary$cp), bic = which.min(reg.summary$bic))
pdf(NULL)
par(mfrow = c(1, 2))
plot(reg.summary$bic, xlab = "Number of Variables", ylab = "BIC", type = 'l')
points(which.min(reg.summary$bic), min(reg.summary$bic), col = "red", cex = 2, pch = 20)
plot(regfit.full, scale = "Cp")
names(which(reg.summary$which[5, ]))
predict.regsubsets = function(object, newdata, id, ...) {
  mat = model.matrix(as.formula(object$call[[2]]), newdata)
  beta = coef(object, id = id)
  mat[, names(beta)] %*% beta
}
set.seed(11)
train = sample(c(TRUE, FALSE), nrow(College), rep = TRUE)
fwd = regsubsets(Grad.Rate ~ ., data = College[train, ], nvmax = 12, method = "forward")
sapply(1:12, function(i) mean((College$Grad.Rate[!train] - predict(fwd, College[!train, ], i))^2))
k = 10
folds = sample(1:k, nrow(College), replace = TRUE)
cv.errors = matrix(NA, k, 12, dimnames = list(NULL, paste(1:12)))
for (j in 1:k) {
  best.fit = regsubsets(Grad.Rate ~ ., data = College[folds != j, ], nvmax = 12)
  for (i in 1:12) cv.errors[j, i] = mean((College$Grad.Rate[folds == j] - predict(best.fit, College[folds == j, ], id = i))^2)
}
(mean.cv.errors = apply(cv.errors, 2, mean))
best = which.min(mean.cv.errors)
round(coef(regfit.full, best), 4)
chosen = sub("Yes$", "", names(coef(regfit.full, best))[-1])
summary(lm(reformulate(chosen, "Grad.Rate"), College))
