"""Background work: executors, cancelling, progress."""
