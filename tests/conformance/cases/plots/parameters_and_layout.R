# par reads, sets and restores; grids of figures change the text size and the margins.
old <- par(no.readonly = TRUE)
names(old)
str(par("mar", "mai", "pin", "plt", "las", "bg", "lty", "xpd"))
for (grid in list(c(1, 2), c(2, 2), c(3, 1))) {
  par(mfrow = grid)
  plot(1:3)
  print(unlist(par("cex", "mai", "mfg", "fig")))
}
print(par(mar = c(2, 2, 1, 1), oma = c(0, 0, 2, 0), lty = 2, col = 2, pch = "a"))
str(par(c("omi", "lty", "col", "pch")))
par(old)
identical(par("mfrow", "mar", "cex", "lty"), old[c("mfrow", "mar", "cex", "lty")])
print(layout(matrix(c(1, 1, 2, 3), 2), widths = c(2, 1)))
for (i in 1:3) {
  plot(1:10)
  print(par("fig"))
}
par(mfrow = c(1, 1), pty = "s")
plot(1:10)
par("pin")
strwidth(c("Data", "A longer label"))
strheight("two\nlines", "inches")
grconvertX(0.5, "npc")
print(axis(1, at = c(3, 1, 20)))
str(legend("topleft", c("Data", "Line"), lty = 0:1, pch = c(15, NA)))
str(legend(2, 8, c("Data", "Line"), fill = 1:2, title = "A long long title"))
str(legend("bottom", c("Data", "Line", "x"), lty = 1, horiz = TRUE, cex = 0.8, inset = 0.1))
n2mfrow(5)
