"""Replays a record against the rules: every position rebuilt, every fault reported as data."""
