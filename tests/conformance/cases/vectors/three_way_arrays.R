# The built-in arrays, cut and summed along their margins.
dim(Titanic)
apply(Titanic, c(1, 4), sum)
margin.table(Titanic, c(2, 4))
prop.table(margin.table(Titanic, c("Sex", "Survived")), "Sex")
ftable(Titanic, row.vars = 1:2)
ftable(Survived ~ Sex + Class, Titanic)
aperm(UCBAdmissions, c(2, 1, 3))[, , 1]
apply(UCBAdmissions, 3, function(t) t[1, 1] * t[2, 2] / t[1, 2] / t[2, 1])
apply(HairEyeColor, 3, rowSums)
apply(HairEyeColor, c(1, 3), prop.table)[, , 1]
rowSums(HairEyeColor, dims = 2)
colMeans(iris3)
addmargins(HairEyeColor[, , 1], FUN = list(Total = sum), quiet = TRUE)
a <- array(1:24, 2:4)
a[, , 1]
slice.index(a, 3)[1, 1, ]
provideDimnames(a[, , 1])
asplit(a[, , 1], 2)
arrayInd(which.max(a), dim(a))
tail(a, c(1, 2, 1))
unique(matrix(c(1, 1, 2, 3, 3, 4), 3))
duplicated(matrix(c(1, 1, 1, 1), 2), MARGIN = 2)
unique.matrix(diag(2))
simplify2array(list(diag(2), diag(2)))
