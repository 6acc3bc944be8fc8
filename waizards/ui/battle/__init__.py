"""A match on show, as every tab embeds it."""
