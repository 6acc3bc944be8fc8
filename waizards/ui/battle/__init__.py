"""Shows a match with its controls, in a form that any tab can embed."""
