library(inspectdf); library(visdat)
d <- transform(airquality, Month = factor(month.abb[Month]), hot = Temp > 80, week = letters[Day %/% 8 + 1])
inspect_na(d)
types <- inspect_types(d); types; types$col_name$integer
cats <- inspect_cat(d); cats; cats$levels$week
inspect_cor(d)
inspect_num(d, include_int = FALSE)
inspect_imb(d)
show_plot(inspect_na(d)); show_plot(inspect_cor(d))
vis_dat(d); vis_miss(d, cluster = TRUE)
