"""Prints a text of invented words. It is run as `generate.py SEED INPUT LINES`."""

import random
import sys

seed, _input_name, lines = sys.argv[1:]
chance = random.Random(seed)
words = ["".join(chance.choices("aeioukmnrst", k=chance.randint(2, 7))) for _ in range(300)]
for _ in range(int(lines)):
    print(*chance.choices(words, k=chance.randint(0, 12)))
