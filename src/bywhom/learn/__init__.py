"""Learners and measures. Numbers only: nothing here knows about language."""
