"""scales: the label formats, breaks and colours that ggplot2 scripts call."""
