__version__ = "0.3.0"

# Raise it whenever a reader, the audit or a table's columns change, so that archives refresh their tables.
# Tables of archive format 1 count as 0.
TABLES_VERSION = 4
