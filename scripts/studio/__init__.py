"""Synthesises Velodon's sounds and songs, and writes the songs' maps."""
