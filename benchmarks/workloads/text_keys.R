# unique, match, factor, table and duplicated on 500,000 strings, of few and of many kinds
set.seed(1)
few <- paste0("k", sample(200, 5e5, TRUE))
many <- paste0("id", sample(50000, 5e5, TRUE))
# timed
c(length(unique(few)), length(unique(many)), sum(match(many, many[1:20000]), na.rm = TRUE),
  sum(few %in% c("k1", "k2")), nlevels(factor(few)), max(table(few)), sum(duplicated(many)))
