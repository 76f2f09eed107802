"""Find, collect and search the traditional Mongolian and Tibetan text of the web."""

__version__ = "0.1.0"
