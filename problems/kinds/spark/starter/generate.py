"""Prints invented bicycle trips. It is run as `generate.py SEED INPUT TRIPS`."""

import random
import sys

seed, _input_name, trips = sys.argv[1:]
chance = random.Random(seed)
for _ in range(int(trips)):
    print(f"dock-{chance.randint(1, 100)},{chance.randint(1, 90)}")
