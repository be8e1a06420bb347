"""What the diagnoses of whole programs share, whichever framework they run on."""
