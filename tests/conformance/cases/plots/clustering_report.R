d <- scale(swiss)
hc <- hclust(dist(d), method = "ward.D2")
plot(hc, hang = -1, cex = .6, xlab = "", sub = "")
groups <- rect.hclust(hc, k = 4, border = 2:5)
lengths(groups)
rect.hclust(hc, h = 6, which = c(1, 3))
plot(as.dendrogram(hc), main = "Provinces", ylab = "Height")
hm <- heatmap(d, col = cm.colors(20), margins = c(8, 6))
hm$rowInd
colnames(d)[hm$colInd]
heatmap(cor(swiss), symm = TRUE)$colInd
heatmap(as.matrix(attitude), Rowv = NA, scale = "column")[1:2]
pc <- prcomp(d)
biplot(pc, scale = 0, cex = .6)
biplot(pc, choices = 2:3, xlabs = rep(".", nrow(d)))
screeplot(pc, npcs = 4, type = "l", main = "Scree")
