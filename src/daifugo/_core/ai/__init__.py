"""The compiled side of the strong bots: features, networks, proofs and search."""
