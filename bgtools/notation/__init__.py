"""Plays and positions as players write them."""
