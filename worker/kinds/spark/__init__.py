"""Spark programs: how they are built, run, varied and explained."""
