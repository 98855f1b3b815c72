"""Prices the rolls and decisions of replayed games."""
