attach(warpbreaks)
b <- boxplot(breaks ~ tension * wool, col = rainbow(3), las = 2, notch = FALSE, xlab = "")
b$names
b$stats
(bxp(b, boxfill = "wheat"))
interaction.plot(tension, wool, breaks, fun = median, type = "b", pch = c(1, 19), fixed = TRUE, leg.bty = "o")
fit <- aov(breaks ~ wool + tension)
plot(TukeyHSD(fit, "tension"))
par(mfrow = c(1, 2))
n <- termplot(fit, se = TRUE)
n
plot(fit, which = 1:2, ask = FALSE, cook.col = 2)
par(mfrow = c(1, 1))
means <- tapply(breaks, list(wool, tension), mean)
at <- barplot(means, beside = T, ylim = c(0, 60), legend = TRUE, args.legend = list(x = "topright", cex = .8, bty = "n"))
at
arrows(at, means - 3, at, means + 3, .05, 90, 3)
detach(warpbreaks)
