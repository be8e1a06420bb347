"""The gradebook, extensions, overrides, regrades and the figures behind charts."""
