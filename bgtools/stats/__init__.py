"""Players and dice, from counting to the verdict."""
