"""The command line, and the supervisor behind `mapgrade serve` and `mapgrade worker`."""
