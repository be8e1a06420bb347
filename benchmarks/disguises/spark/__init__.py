"""Ways to hide a copied Spark program, in Python and in Scala."""
