"""The compiled rules: state, senses, decisions, movement, spells, the tick."""
