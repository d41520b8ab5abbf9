# ROCR: counts at every cutoff, and the measures made of them.
library(ROCR)
score <- c(a = 0.9, b = 0.8, c = 0.8, d = 0.6, e = 0.55, f = 0.4, g = 0.3, h = 0.3, i = 0.1)
truth <- c(1, 1, 0, 1, 0, 1, 0, 0, 0)
pred <- prediction(score, truth)
pred
class(pred)
slotNames(pred)
pred@cutoffs
str(pred)
curve <- performance(pred, "tpr", "fpr")
curve
str(curve)
performance(pred, "auc")
performance(pred, measure = "auc")@y.values[[1]]
unlist(slot(performance(pred, "auc", fpr.stop = 0.3), "y.values"))
attr(performance(pred, "auc"), "y.values")
str(performance(pred, "auc"))
performance(pred, "acc")
for (m in c("acc", "err", "fpr", "fall", "tpr", "rec", "sens", "fnr", "miss", "tnr", "spec", "ppv", "prec", "npv", "pcfall", "pcmiss", "rpp", "rnp", "phi", "mat", "mi", "chisq", "odds", "lift", "f", "auc", "aucpr", "mxe", "rmse", "cost")) {
  found <- suppressWarnings(performance(prediction(unname(score), truth), m))
  cat(m, "|", found@x.name, "|", found@y.name, "|", found@alpha.name, "|", unlist(found@x.values), "|", unlist(found@y.values), "\n")
}
performance(pred, "acc")@x.values
performance(pred, "cost", cost.fp = 2, cost.fn = 5)@y.values
performance(pred, "f", alpha = 0.2)@y.values
performance(pred, "prec", "rec")@y.values
several <- prediction(list(score, rev(score)), list(truth, truth))
several
performance(several, "tpr", "fpr")
unlist(performance(several, "auc")@y.values)
prediction(cbind(1:4, 4:1), cbind(c("n", "y", "n", "y"), c("n", "y", "n", "y")), label.ordering = c("y", "n"))@tp
prediction(1:4, factor(c("b", "a", "a", "b"), levels = c("b", "a")))@labels
why <- function(code) cat(tryCatch({ code; "fine" }, condition = conditionMessage), "\n")
why(prediction(1:3, c(1, 2, 3)))
why(prediction(c(1, NA, 3), c(1, 0, 1)))
why(prediction(factor(c("a", "b")), c(1, 0)))
why(prediction(1:3, c(1, 0)))
why(prediction(cbind(1:2, 1:2), c(1, 0)))
why(performance(pred, "nothing"))
why(performance(pred, "auc", "fpr"))
