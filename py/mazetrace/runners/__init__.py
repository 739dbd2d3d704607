"""Runs a Program and gives a Run. A runner knows a language, and nothing of mazes."""
