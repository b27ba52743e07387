"""Self-play and fitting: what `daifugo train` runs."""
