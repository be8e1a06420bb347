"""Finding people and text by typed words."""
