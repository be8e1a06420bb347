"""Rubrics, and what markers give by them."""
