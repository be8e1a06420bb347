"""Finds the cause of a Java program's failure: in its exception, its classes, or by experiment."""
