"""The rules of backgammon. Nothing here knows about files, and only the standard library is used."""
