# Classifier results tabulated by hand.
fit <- glm(am ~ wt, binomial, mtcars)
p <- fitted(fit)
pred <- rep("auto", 32)
pred[p > .5] = "manual"
cm <- table(pred, mtcars$am)
cm
sum(diag(cm)) / sum(cm)
1 - sum(diag(prop.table(cm)))
diag(cm) / colSums(cm)
cm[2, 2] / sum(cm[, 2])
table(Predicted = factor(p > .5, levels = c(0, 1)), Actual = factor(mtcars$am, levels = c(0, 1)))
table(factor(as.integer(p > .99), levels = 0:1), mtcars$am)
table(round(p), mtcars$am, dnn = list("predicted", "actual"))
t(sapply(seq(.1, .9, by = .2), function(k) c(cut = k, acc = mean((p > k) == mtcars$am))))
r <- rank(p)
(sum(r[mtcars$am == 1]) - 13 * 14 / 2) / (13 * 19)
mean(outer(p[mtcars$am == 1], p[mtcars$am == 0], ">"))
o <- order(p, decreasing = T)
head(cbind(tpr = cumsum(mtcars$am[o]) / 13, fpr = cumsum(!mtcars$am[o]) / 19), 3)
dec <- cut(p, quantile(p, 0:4 / 4), include.lowest = TRUE)
xtabs(cbind(n = 1, y = mtcars$am, e = p) ~ dec)
tapply(mtcars$am, dec, mean)
e <- outer(rowSums(cm), colSums(cm)) / sum(cm)
e
(cm - e)^2 / e
addmargins(cm, FUN = list(Total = sum))
noquote(sprintf("%.1f%%", 100 * prop.table(cm)))
