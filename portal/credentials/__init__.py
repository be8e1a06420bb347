"""Sessions and API tokens, and which courses each opens."""
