"""plotly: interactive charts, saved as HTML."""
