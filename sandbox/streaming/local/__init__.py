"""The engine made of pipes and GNU sort."""
