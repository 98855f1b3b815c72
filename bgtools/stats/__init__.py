"""Statistics over many matches: ratings with intervals, where equity is lost, and dice tests."""
