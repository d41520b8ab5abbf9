# read.csv of 200,000 rows: five measurements, two counts, a column with NA and two of text.
set.seed(1)
n <- 200000
table <- data.frame(
  id = seq_len(n), x1 = rnorm(n), x2 = rnorm(n), x3 = runif(n), price = round(runif(n, 1, 500), 2),
  weight = round(rnorm(n, 70, 10), 1), count = sample(100, n, replace = TRUE),
  score = ifelse(runif(n) < 0.1, NA, round(rnorm(n), 4)),
  group = sample(letters, n, replace = TRUE), city = sample(state.name, n, replace = TRUE)
)
path <- tempfile(fileext = ".csv")
write.csv(table, path, row.names = FALSE)
# timed
d <- read.csv(path)
c(dim(d), sum(d$x1), sum(d$price), sum(d$count), sum(is.na(d$score)), sum(d$city == "Ohio"))
