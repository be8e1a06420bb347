"""Hadoop Streaming problems: stages of mappers, combiners and reducers."""
