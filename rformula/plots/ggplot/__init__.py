"""The grammar of graphics.

    Plot ──build──▶ Built ──scene──▶ Scene ──drawing──▶ matplotlib figure

`build` evaluates the mappings and works out statistics, positions and scales with R's numbers.
`scene` turns them into shapes, breaks and legends. All R code, errors and random draws happen in
those two steps, which import neither plotnine nor matplotlib. Only the ``drawing`` modules do:
plotnine lays out and themes the panels, strips, titles and guides, and never sees a user's
expression.
"""
