# Parsing 10,000 lines
lines <- sprintf("fit%d <- lm(y ~ x + log(z), data = d[d$g == %d & !is.na(d$y), ]) # a fit", 1:10000, 1:10000)
# timed
length(parse(text = c(lines, runif(1)), keep.source = FALSE))
