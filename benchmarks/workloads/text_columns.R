# gsub, grepl, toupper, substr, strsplit and formatC on 100,000 strings
set.seed(1)
x <- runif(1e5) * 1000
s <- paste(sample(state.name, 1e5, TRUE), sample(1e6, 1e5), sep = "-")
# timed
c(sum(nchar(gsub("[aeiou]", "", s))), sum(grepl("^New", s)), sum(toupper(substr(s, 1, 3)) == "NEW"),
  length(unlist(strsplit(s, "-"))), sum(nchar(formatC(x, format = "f", digits = 2, width = 8))))
