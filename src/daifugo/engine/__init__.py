"""Matches, records, events and views: the core in players' words."""
