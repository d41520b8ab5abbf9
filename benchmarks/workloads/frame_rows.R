# Reading and updating a data frame of 3,000 rows cell by cell, and growing one by rbind
set.seed(1)
start <- data.frame(a = rnorm(3000), b = runif(3000), g = sample(letters, 3000, TRUE), total = 0)
# timed
d <- start
for (i in 1:nrow(d)) {
  d[i, "total"] <- d[i, "a"] + d$b[i]
  if (d$g[i] == "a") d$b[i] <- 0
}
grown <- data.frame()
for (i in 1:300) grown <- rbind(grown, data.frame(i = i, total = d[i, ]$total))
c(sum(d$total), sum(d$b), sum(grown$total))
