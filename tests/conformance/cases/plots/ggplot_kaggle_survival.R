suppressMessages({library(ggplot2); library(dplyr)})
d <- as.data.frame(Titanic)
by_class <- d %>% group_by(Class, Survived) %>% summarise(n = sum(Freq), .groups = "drop_last") %>% mutate(share = n / sum(n))
p <- ggplot(by_class, aes(reorder(Class, -n), share, fill = Survived)) + geom_col(position = "fill") +
  geom_text(aes(label = scales::percent(share)), position = position_stack(vjust = .5), size = 3, fontface = "bold") +
  scale_y_continuous(labels = scales::percent_format(accuracy = 1), expand = c(0, 0)) + scale_fill_brewer("Survived?", palette = "Set1") + coord_flip()
p; layer_data(p, 2)[c("label", "y")]
ggplot(d, aes(Sex, weight = Freq, fill = Survived)) + geom_bar(position = "dodge") + geom_label(stat = "count", aes(label = ..count..), position = position_dodge(.9), label.padding = unit(.15, "lines"), show.legend = F) + facet_grid(Age ~ Class)
ggplot(d, aes(Class, y = ..prop.., group = 1, weight = Freq)) + geom_bar() + theme(axis.text.x = element_text(angle = 45, hjust = 1), legend.position = "None")
ggplot(by_class, aes(x = "", y = n, fill = Class)) + geom_bar(width = 1, stat = "identity") + coord_polar("y", start = 0) + theme_void()
ggplot(d, aes(Class, Sex, fill = Freq)) + geom_tile() + scale_fill_gradient2(low = scales::muted("blue"), high = "red", midpoint = 300, limit = c(0, 700), space = "Lab", name = "n") + guides(fill = guide_colorbar(barwidth = 7, barheight = 1, title.position = "top", title.hjust = 0.5))
