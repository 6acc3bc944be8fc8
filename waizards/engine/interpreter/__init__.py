"""Runs a wizard's script to make one decision."""
