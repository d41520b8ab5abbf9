# Every distance and linkage; iris has many tied distances.
d <- dist(USArrests[1:5, ])
d
print(d, diag = TRUE, upper = TRUE, digits = 3)
as.matrix(d)
str(d)
x <- rbind(c(0, 1, NA, 2), c(0, 0, 3, 1), c(1, NA, NA, 0), NA)
for (k in c("euc", "max", "man", "can", "bin", "mink")) print(dist(x, k, p = 3))
dist(1:3)
dist(1)
dist(iris[c(1, 51, 101), ])
as.dist(1 - cor(trees))
round(d, 1)
d * 2
summary(d)
for (k in c("ward.D", "ward.D2", "single", "complete", "average", "mcquitty", "median",
    "centroid")) {
    h <- hclust(dist(iris[1:4]), k)
    cat(sum(h$merge * 1:298), sum(h$order * 1:150), sum(h$height), table(cutree(h,
        4)), "\n")
}
h <- hclust(d)
h
unclass(h)
cutree(h, 2:3)
cutree(h, h = 50)
tryCatch(cutree(h, 9), error = conditionMessage)
cophenetic(h)
tryCatch(hclust(dist(x)), error = conditionMessage)
