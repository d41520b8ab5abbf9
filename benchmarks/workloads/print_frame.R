# print, str and summary of a frame of 10,000 rows and 8 columns
set.seed(1)
n <- 10000
d <- data.frame(matrix(rnorm(n * 5), n), k = sample(n), g = factor(sample(letters, n, TRUE)), s = sample(state.name, n, TRUE))
path <- tempfile()
# timed
sink(path)
print(d)
str(d)
print(summary(d))
sink()
sum(nchar(readLines(path)))
