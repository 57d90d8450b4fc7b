"""Trainers, corpus readers and the experiments of the two papers."""
