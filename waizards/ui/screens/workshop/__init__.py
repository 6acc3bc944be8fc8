"""The Workshop: a row of pages on which the player makes things."""
