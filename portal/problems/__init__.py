"""Problems as students see them, and the bundled ones that a course starts with."""
