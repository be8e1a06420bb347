"""Prints invented weather reports. It is run as `generate.py SEED INPUT REPORTS STATIONS`."""

import random
import sys

chance = random.Random(sys.argv[1])
reports, station_count = map(int, sys.argv[3:])
places = ("fell", "cove", "moor", "quay")
stations = [f"{chance.choice(places)}-{number}" for number in range(station_count)]
weights = [chance.randint(1, 10) for _ in stations]
for station in chance.choices(stations, weights, k=reports):
    print(f"{station},{chance.randrange(20 * reports)},{chance.randint(-80, 310) / 10}")
