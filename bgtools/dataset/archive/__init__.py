"""A folder that keeps matches for good: their original bytes, and Parquet tables that can be rebuilt from them."""
