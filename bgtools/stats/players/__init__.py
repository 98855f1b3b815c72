"""Players over many matches: ratings with intervals, and where equity is lost."""
