"""The Evolve tab."""
