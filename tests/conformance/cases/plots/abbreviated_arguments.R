h = hist(quakes$mag, n = 5, pl = F)
h$breaks
h = hist(quakes$depth, br = 4, prob = T, col = "grey", lab = T)
h$density
hist(quakes$stations, "FD", FALSE, plot = FALSE)$counts
q = qqnorm(women$height, plot = F)
round(q$x, 3)
mids = barplot(table(mtcars$gear), hor = T, names = c("three", "four", "five"), leg = F, cex.n = .8)
mids
plot(1:10, (1:10)^2, "l", c(0, 20), c(0, 200))
par("usr")
plot(cars, t = "b", xl = c(0, 30))
