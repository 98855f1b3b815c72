"""The matches that were given together: files or archives, as selected, renamed and analysed."""
