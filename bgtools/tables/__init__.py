"""The public tables: their columns, and the rows that fill them. Rows are plain tuples until a frame is asked for."""
