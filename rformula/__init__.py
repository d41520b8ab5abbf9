"""R's modelling language, without R."""

__version__ = "0.1.0"
