"""A student's own `pipeline.toml`: what a problem allows, and how the file is read and checked."""
