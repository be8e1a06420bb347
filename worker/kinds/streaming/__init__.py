"""Hadoop Streaming: pipelines of mappers, combiners and reducers."""
