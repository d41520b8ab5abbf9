# corrplot's orders and the positions of its cells.
library(corrplot)
r <- cor(mtcars)
for (order in c("AOE", "FPC", "hclust", "alphabet")) print(corrMatOrder(r, order))
corrplot(r[1:3, 1:3], type = "upper", order = "AOE")$corrPos
corrplot(r[1:3, 1:3], method = "color", type = "lower", diag = FALSE)$corrPos
round(cor.mtest(mtcars[1:3])$p, 12)
COL2("PiYG", 5)
COL1("Blues", 3)
