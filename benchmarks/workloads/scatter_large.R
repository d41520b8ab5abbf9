# A scatter plot of a million points, written to a PNG file
set.seed(1)
x <- rnorm(1e6)
y <- x + rnorm(1e6)
file <- tempfile(fileext = ".png")
# timed
png(file)
plot(x, y)
limits <- par("usr")
invisible(dev.off())
limits
