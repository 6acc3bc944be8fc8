"""Breeding scripts: variation, fitness, runs."""
