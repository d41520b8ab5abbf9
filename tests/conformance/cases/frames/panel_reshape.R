# A panel from long to wide and back with reshape().
p <- data.frame(firm = rep(c("a", "b"), each = 3), year = rep(2001:2003, 2), sales = c(5, 6, 8, 2, NA, 3), staff = c(10, 11, 12, 4, 4, 5))
w <- reshape(p, idvar = "firm", timevar = "year", direction = "wide")
w
reshape(w)
reshape(w, direction = "long")
w2 <- reshape(p[-4], v.names = "sales", idvar = "firm", timevar = "year", direction = "wide", varying = list(c("s1", "s2", "s3")))
w2
reshape(w2)
l <- reshape(data.frame(id = 1:2, x_1 = 3:4, x_2 = 5:6), direction = "long", varying = 2:3, sep = "_")
l
reshape(l)
reshape(data.frame(id = 1:2, x1 = 3:4, x2 = 5:6), direction = "long", varying = c("x1", "x2"), sep = "")
reshape(data.frame(pre = 1:2, post = 3:4), direction = "long", varying = list(1:2), v.names = "score", times = c("pre", "post"), timevar = "when")
stack(p[1:2, 3:4])
unstack(p, sales ~ firm)
xtabs(sales ~ firm + year, p)
do.call(rbind, lapply(split(p, p$firm), function(d) transform(d, g = c(NA, diff(sales)))))
Reduce(function(a, b) merge(a, b, by = "year"), split(p[2:3], p$firm))
aggregate(p$sales, p["year"], sum, na.rm = TRUE)
