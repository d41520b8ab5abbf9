library(ggplot2); library(reshape2)
long <- melt(iris, id.vars = "Species")
ggplot(long, aes(Species, value, fill = Species)) + geom_boxplot() + facet_wrap(~variable, scales = "free", ncol = 4, strip.position = "bottom") + guides(fill = FALSE)
ggplot(long, aes(value)) + geom_histogram(bins = 10) + facet_grid(Species ~ variable, margins = TRUE)
p <- ggplot(long, aes(value)) + geom_density() + facet_grid(Species ~ ., switch = "y", as.table = FALSE); p
table(layer_data(ggplot(long, aes(value, value)) + geom_point() + facet_grid(Species ~ variable, margins = "Species"))$PANEL)
ggplot(melt(cor(iris[1:4])), aes(Var1, Var2, fill = value)) + geom_raster() + scale_fill_gradientn(colors = terrain.colors(5)) + theme(axis.ticks = element_blank(), legend.justification = c(1, 0), legend.position = c(.6, .7), legend.direction = "horizontal")
