# Filling a vector of 1e6 by a recurrence, then appending 1e6 elements
# timed
x <- numeric(1e6)
for (i in 2:1e6) x[i] <- x[i - 1] * 0.5 + 1
y <- c()
for (i in 1:1e6) y[length(y) + 1] <- i
c(sum(x), length(y))
