"""The Trials page: a lesson and an editor, beside the match and the grade that the script earns."""
