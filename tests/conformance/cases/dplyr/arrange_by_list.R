# The elements of a list column rank as they first appear.
suppressMessages(library(dplyr))
d <- tibble(items = list(2, "a", 2, 1:2, "a"), i = 1:5)
arrange(d, items)$i
arrange(d, desc(items))$i
arrange(d, items, desc(i))$i
