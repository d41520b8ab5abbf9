x <- seq(-pi, pi, length = 20); y <- x
f <- outer(x, y, function(x, y) cos(y) / (1 + x^2))
contour(x, y, f)
contour(x, y, f, nlevels = 45, add = T)
fa <- (f - t(f)) / 2
image(x, y, fa)
par("usr")
persp(x, y, fa)
view <- persp(x, y, fa, theta = 30, phi = 20, expand = .5, col = "lightblue", ticktype = "detailed")
round(view, 4)
trans3d(c(0, 1), c(0, 1), c(0, .5), view)
round(persp(volcano, scale = FALSE, d = 2, r = 4), 5)
filled.contour(x, y, f, color = terrain.colors, main = "Filled")
