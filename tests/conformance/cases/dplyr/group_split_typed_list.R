# group_split gives a typed list, which prints under a heading and works as any list does.
suppressMessages(library(dplyr))
d <- tibble(k = c(1, 1, 2), day = as.Date("2020-01-01"), s = "a", i = 1:3, items = list(1),
            at = as.POSIXct("2020-01-01", tz = "UTC"), gap = as.difftime(1, units = "days"))
group_split(d, k)
group_split(d[1], k)
group_split(d[0, 1:2], k)
g <- group_split(d[c("k", "i", "s")], k, .keep = FALSE)
g[2]
class(g)
class(as.list(g))
class(rev(g))
lapply(g, nrow)
sapply(g, function(x) sum(x$i))
purrr::map(g, nrow)
purrr::map_dfr(g, head, 1)
bind_rows(g)
do.call(rbind, g)
for (piece in g) print(dim(piece))
setNames(g, c("a", "b"))
g[[2]] <- g[[1]]
g[[2]]
group_rows(group_by(d, k))
nest_by(d[c("k", "i")], k)[2, ]
