# Each algorithm of kmeans, with the warnings for too few rounds, and starts among repeated rows.
set.seed(2)
for (algorithm in c("Hartigan-Wong", "Lloyd", "MacQueen")) for (k in c(1, 2, 5, 12)) {
  fit <- suppressWarnings(kmeans(quakes, k, algorithm = algorithm))
  cat(fit$tot.withinss, fit$iter, fit$ifault, fit$size, "\n")
}
kmeans(c(1, 2, 10, 11), 2)
head(fitted(kmeans(USArrests, 3)))
for (starts in 1:4) cat(kmeans(round(iris[1:2]), 4, nstart = starts)$size, "\n")
tryCatch(kmeans(c(1, 1, 1), 2), error = conditionMessage)
