# Cleaning a small housing table in base R.
h <- data.frame(id = 1:8, zone = c("RL", "RM", "RL", NA, "FV", "RL", "RM", "RL"), area = c(8450, NA, 11250, 9550, 14260, NA, 10084, 10382), price = c(208, 181, 223, 140, 250, 143, 307, 200), stringsAsFactors = TRUE)
sapply(h, function(x) sum(is.na(x)))
h$area[is.na(h$area)] <- ave(h$area, h$zone, FUN = function(x) mean(x, na.rm = TRUE))[is.na(h$area)]
aggregate(cbind(area, price) ~ zone, h, function(x) c(m = mean(x), n = length(x)))
do.call(data.frame, aggregate(price ~ zone, h, quantile))
aggregate(h[3:4], by = list(zone = h$zone, dear = h$price > 200), FUN = "median", na.rm = T)
aggregate(price ~ zone, data = h, FUN = mean, na.action = na.pass, na.rm = TRUE)
aggregate(price ~ 1, h, mean)
aggregate(h$price ~ h$zone, FUN = summary)
aggregate(price ~ zone, h, function(v) list(lo = min(v), hi = max(v)))
aggregate(x = h$price, by = h["zone"], FUN = range)
subset(h, price > 200 & !is.na(zone), select = -id, na.rm = TRUE)
subset(h, zone = "RL")[1:2, ]
na.omit(h, cols = "zone")
with(h, mean(price), na.rm = TRUE)
merge(h, data.frame(zone = c("RL", "C"), tax = 1:2), by = "zone", all.x = TRUE, na.rm = TRUE)
as.matrix(h[1:2, 3:4], ncol = 2)
as.data.frame(table(h$zone), row.names = NULL, header = TRUE)
as.data.frame(prop.table(table(zone = h$zone)), responseName = "p")
as.data.frame.matrix(table(h$zone, h$price > 200))
data.frame(unclass(summary(h$price)))
cbind(h[1:2, 1:2], k = c("a", "b"), stringsAsFactors = TRUE)$k
rbind(h[1:2, ], list(9, "RM", 1, 2), make.row.names = FALSE)
unique(h[c("zone")], incomparables = FALSE)
h[!duplicated(h[, "zone", drop = FALSE], fromLast = TRUE), ]
droplevels(h[h$zone %in% "RL", ], exclude = NA)$zone
format(h[1:2, ], nsmall = 1, big.mark = ",", justify = "left")
print(h[1:2, ], row.names = F, right = F, digits = 3)
by(h[3:4], h$zone, colMeans)
transform(h, per = round(price / area * 1000, 1), id = NULL)[1:2, ]
max(h[3:4], na.rm = TRUE)
round(h[1:2, 3:4] / 1000, 1)
anyNA(h, recursive = TRUE)
t(h[1:2, ])
