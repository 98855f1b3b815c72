"""The editor of matches and positions. The page only draws views and reports keys and clicks; all else happens here."""
