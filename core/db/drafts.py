"""Earlier states of a draft."""
