# cor, prcomp and kmeans on 50,000 rows of 20 columns, and hclust on 2,000 of them
set.seed(1)
x <- matrix(rnorm(50000 * 20), 50000) + sample(0:3, 50000, TRUE) * 2
# timed
c(cor(x)[1, 2], prcomp(x, scale. = TRUE)$sdev[2], kmeans(x, 4, iter.max = 50)$tot.withinss,
  max(hclust(dist(x[1:2000, ]))$height))
