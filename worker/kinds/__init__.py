"""How each kind of job is built, run, varied and explained."""
