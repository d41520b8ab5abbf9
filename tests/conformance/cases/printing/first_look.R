# Looking a data set over.
str(airquality, vec.len = 2); str(esoph, give.attr = FALSE); str(split(cars, cars$speed > 15), max.level = 1)
str(Titanic); str(scale(cars)); str(as.Date(c(a = "2020-01-01")))
str(rnorm)
print(head(quakes), digits = 2, row.names = FALSE); print(cor(trees), digits = 2)
print(table(cut(airquality$Temp, 3), airquality$Month), zero.print = ".")
options(scipen = 999); c(1e-12, 1e12); 2^70; options(scipen = 0, digits = 3); 1234.5678; summary(rivers)
options(max.print = 20); iris; 1:30; as.Date("2020-01-01") + 0:25
