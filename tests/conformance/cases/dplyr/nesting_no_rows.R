# Nesting and do() on no rows give no rows, and keep the columns.
suppressMessages({library(dplyr); library(tidyr)})
nest(tibble(a = integer()), d = a)
nest(tibble(k = character(), a = integer()), d = a)
empty <- group_by(mtcars[0, 1:2], cyl)
do(empty, .)
do(empty, data.frame(n = nrow(.)))
