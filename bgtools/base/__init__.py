"""What every part needs, and none of it backgammon."""
