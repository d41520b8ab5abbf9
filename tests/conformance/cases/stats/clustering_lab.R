z <- scale(USArrests[1:12, ]); d <- dist(z); hc <- hclust(d, "ward.D2"); hc
round(d, 1)
head(as.vector(d)); summary(d); length(d)
as.matrix(d)[1:3, 1:3]
cutree(hc, k = 2:3); table(cutree(hc, h = 2))
plot(hc, hang = -1, cex = .6); rect.hclust(hc, k = 3)
dend <- as.dendrogram(hc); dend
str(dend)
str(dend, max.level = 2)
labels(dend); order.dendrogram(dend); attributes(dend)
dend[[1]]; dend[[2]][[1]]; is.leaf(dend[[1]]); nobs(dend)
parts <- cut(dend, h = 3); parts
str(parts$upper); attributes(parts$upper[[1]]); lapply(parts$lower, labels)
labels(rev(dend)); attr(rev(dend), "midpoint")
str(as.dendrogram(hclust(dist(c(1, 3, 7, 8))), hang = .1)); labels(as.dendrogram(hclust(dist(c(1, 3, 7, 8)))))
unclass(as.dendrogram(hclust(dist(c(a = 1, b = 3, c = 7)))))
cutree(as.hclust(dend), 3)
cor(d, cophenetic(hc))
set.seed(5); km <- kmeans(z, 3, nstart = 20); km
sapply(1:5, function(k) kmeans(z, k, nstart = 5, iter.max = 30)$tot.withinss)
aggregate(USArrests[1:12, ], list(cl = km$cluster), mean)
kmeans(faithful$waiting, 2, trace = FALSE)$centers
kmeans(matrix(rnorm(40), 20), matrix(rnorm(4), 2))$size
cmdscale(eurodist, k = 2, eig = TRUE, x.ret = FALSE)$GOF
cmdscale(d, list. = TRUE)$points[1:2, ]
format(dist(1:3))
print(dist(matrix(1:6, 3), "manhattan"), diag = TRUE)
