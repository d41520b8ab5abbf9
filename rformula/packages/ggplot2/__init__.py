"""ggplot2: the functions that describe a plot. `rformula.plots.ggplot` builds and draws it."""
