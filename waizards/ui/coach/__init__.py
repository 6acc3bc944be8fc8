"""Shows what the coach finds: in a match, on its timeline and field, and in a script, beside the editor."""
