NAME = "inverted index"
SEPARATOR = "\t"
