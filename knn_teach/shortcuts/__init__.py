"""Quicker ways to the same answers, which know of both the search and the vote."""
