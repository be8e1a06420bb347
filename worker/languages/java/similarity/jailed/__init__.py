"""Parses Java with tree-sitter, which is native code, and so runs only in a jail."""
