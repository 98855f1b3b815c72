"""The classes and functions that `bgtools` exports."""
