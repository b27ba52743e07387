"""Rule sets: the catalogue of rules, the presets, and their compiled form."""
