"""Reads, writes, checks and edits levels."""
