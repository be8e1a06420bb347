"""The causes of failure that only a streaming pipeline has, found by experiment."""
