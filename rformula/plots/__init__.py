"""Drawing.

R's graphics functions work out positions as R does and add plain shapes to a `page.Page`. Only
`rendering` turns a page into a matplotlib figure, and only when a destination asks for one, so
no value that R code sees depends on matplotlib.
"""
