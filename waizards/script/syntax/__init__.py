"""Turns a script's text into a syntax tree, and back."""
