library(ggplot2); library(gridExtra)
plots <- list()
for (v in names(swiss)[2:5]) plots[[v]] <- ggplot(swiss, aes_string(x = v, y = "Fertility")) + geom_point(colour = "grey30") + geom_smooth(method = lm, formula = y ~ poly(x, 2)) + ggtitle(paste("Fertility and", v))
do.call(grid.arrange, c(plots, ncol = 2))
grid.arrange(grobs = lapply(names(swiss), function(v) qplot(swiss[[v]], bins = 8, xlab = v, fill = I("tan"))), nrow = 2)
show <- function(data, column) ggplot(data, aes({{ column }})) + geom_histogram(aes(y = after_stat(density)), binwidth = 5) + stat_function(fun = dnorm, args = list(mean = 70, sd = 12))
p <- show(swiss, Fertility); p
get_labs(p)[c("x", "y")]
length(plots); class(plots[[1]])[2]; sapply(plots, function(p) nrow(p$data))
m <- marrangeGrob(plots, nrow = 1, ncol = 2)
ggsave(file.path(tempdir(), "p.png"), p, width = 3, height = 2, dpi = 40); file.exists(file.path(tempdir(), "p.png"))
