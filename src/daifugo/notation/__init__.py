"""Cards and actions, their text, and the lines of a record."""
