"""The invented course that `mapgrade serve --demo` starts with."""
