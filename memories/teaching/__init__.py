"""Bundled scenarios, lessons, goals, the exercise checker and plugins."""
