"""Code that runs in a student's jail, on any Python that a problem may ask for."""
