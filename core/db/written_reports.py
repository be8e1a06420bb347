"""The reports that students write and hand in beside their code."""
