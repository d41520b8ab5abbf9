# format, paste and sprintf on 200,000 numbers
set.seed(1)
x <- rnorm(200000) * 100
id <- sample(1e6, 200000)
# timed
shown <- format(x, nsmall = 2)
pasted <- paste("row", id, round(x, 3))
filled <- sprintf("%7d: %.2f", id, x)
c(sum(nchar(shown)), sum(nchar(pasted)), sum(nchar(filled)))
