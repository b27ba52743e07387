"""Room logic and wire messages. Nothing here does I/O or reads a clock."""
