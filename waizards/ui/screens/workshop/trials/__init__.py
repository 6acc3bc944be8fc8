"""Holds the Trials page: a lesson and an editor, beside a match and the script's grade."""
