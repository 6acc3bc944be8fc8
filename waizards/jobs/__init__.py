"""Runs work on threads, in other processes or on a cluster."""
