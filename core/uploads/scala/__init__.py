"""Searches Scala files. `core/uploads/java` then finds the program among them, as for Java."""
