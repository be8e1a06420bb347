"""Turns whatever a Spark program wrote into the rows that are compared."""
