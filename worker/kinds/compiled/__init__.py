"""What the kinds that compile a submission for a JVM share: its sources, errors and classes."""
