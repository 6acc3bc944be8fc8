"""Holds the script language: `syntax` reads it, `compile` lowers it, and `tooling` serves editors."""
