"""Text in and out: three languages, typed input, and files."""
