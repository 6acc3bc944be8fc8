"""Breeds scripts by mutating them and keeping those that win."""
