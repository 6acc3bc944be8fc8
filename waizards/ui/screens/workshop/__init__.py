"""Holds the Workshop, whose pages edit scripts, teach the language and paint levels."""
