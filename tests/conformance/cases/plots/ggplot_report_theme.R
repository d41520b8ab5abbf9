library(ggplot2)
theme_report <- function(base_size = 12) theme_bw(base_size = base_size) %+replace% theme(
  panel.grid.minor = element_blank(), strip.background = element_rect(fill = "grey90", colour = NA),
  strip.placement = "outside", legend.key.spacing = unit(2, "pt"), plot.tag.position = "topright",
  plot.title = element_text(face = "bold", hjust = 0, margin = margin(b = 8)), legend.position = "top")
old <- theme_set(theme_report())
p <- ggplot(CO2, aes(conc, uptake, colour = Treatment, fill = after_scale(alpha(colour, .3)))) + geom_point(shape = 21) +
  facet_grid(. ~ Type, labeller = labeller(Type = c(Quebec = "QC", Mississippi = "MS"))) + labs(title = "Uptake", tag = "A") +
  guides(colour = guide_legend(title.position = "top", title.hjust = .5, label.theme = element_text(size = 7), override.aes = list(size = 4)))
p
unique(layer_data(p)$fill)
p + facet_wrap(~ Type + Treatment, labeller = label_wrap_gen(width = 12, multi_line = FALSE))
p + scale_x_continuous(trans = scales::log2_trans(), guide = guide_axis(check.overlap = TRUE))
label_both(list(a = 1:2, b = c("u", "v")), multi_line = FALSE)
q <- ggplot(CO2, aes(Type, uptake, colour = Type, fill = Type)) + geom_violin() + scale_colour_manual(values = c("red", "blue"), aesthetics = c("colour", "fill"))
unique(layer_data(q)$fill)
theme_set(old)
