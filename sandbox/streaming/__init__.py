"""Hadoop Streaming jobs, and the hadoop, yarn and local engines that run them."""
