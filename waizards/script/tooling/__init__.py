"""Helps a script's author: warnings, completion, help on words, and edits that keep the layout."""
