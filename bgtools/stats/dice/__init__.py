"""The dice tests, from counting throws to the verdict."""
