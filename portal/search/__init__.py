"""Finding people and text by typed words, and showing long lists a page at a time."""
