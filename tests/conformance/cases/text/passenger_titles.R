# Titles and surnames out of names.
library(stringr)
n <- c("Braund, Mr. Owen Harris", "Cumings, Mrs. John (Florence Briggs)", "Heikkinen, Miss. Laina", "O'Brien, Dr. Tom", "Rothes, the Countess. of (Lucy)")
title <- gsub("(.*, )|(\\..*)", "", n); table(title)
sapply(n, function(x) strsplit(x, split = "[,.]")[[1]][1])
str_match(n, "^(.*), (\\w+)")[, 2:3]
str_match_all(n[2], "(\\w)(\\w+)")
str_locate_all(n[1:2], "r")
str_to_sentence(toupper(n))
str_sort(title); str_order(title, decreasing = TRUE)
cat(str_wrap(paste(n, collapse = " "), 30), "\n")
str_sub(title, 1, 1) <- "_"; title
str_count(n, boundary("word"))
str_split(n[2], boundary("word"))
str_unique(c("a", "b", "a")); str_flatten_comma(title); str_equal("a", "A", ignore_case = TRUE)
str_detect(n, coll("mr", ignore_case = TRUE))
str_glue_data(head(mtcars, 2), "{mpg} mpg")
str_pad(1:3, 3, pad = "0"); word(n, -1); str_escape("a.b")
