"""Finds the input files and gets work done on them: here, in a pool of processes or on a cluster."""
