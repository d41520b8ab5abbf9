# Sorting and ranking a results table.
l <- data.frame(team = c("Ajax", "benfica", "Celtic", "Dynamo", "AEK"), pts = c(10, 12, 10, 7, 12), gd = c(3, 5, 4, -2, 5))
l[order(-l$pts, -l$gd, l$team), ]
l[order(l$pts, l$team, decreasing = c(TRUE, FALSE), method = "radix"), ]
l[with(l, order(-xtfrm(team))), ]
rank(-l$pts)
rank(-l$pts, ties.method = "min")
rank(-l$pts, ties.method = "first")
match(l$pts, sort(unique(l$pts), TRUE))
sort(l$team)
p <- setNames(l$pts, l$team)
sort(p, TRUE)
head(sort(p), 2)
which(p == max(p))
rev(p)
p[order(names(p))]
sort.list(p, dec = TRUE)
is.unsorted(p)
sort_by(l, list(l$gd))
sort_by(l$team, l$pts, decreasing = TRUE)
sort.int(l$gd, index.return = TRUE)
duplicated(l$pts) | duplicated(l$pts, fromLast = TRUE)
union(l$team[1:2], "Porto")
is.element(el = "AEK", set = l$team)
outer(p, p, ">")[1:2, ]
cummin(p)
diff(p)
