# The names of single results survive simplifying, with and without outer names.
replicate(2, c(a = 1))
sapply(1:2, function(i) c(a = i))
sapply(c(x = 1), function(i) c(a = i))
mapply(function(i) c(a = i), 1:2)
vapply(1:2, function(i) c(a = i), 1L)
unlist(list(c(a = 1), 2))
sapply(c("b", NA), identity)
