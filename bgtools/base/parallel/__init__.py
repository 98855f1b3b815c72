"""Runs work here, in a pool of processes or on a cluster."""
