"""Prints readings in which each of ten meters uses as much, each time, as its number says."""

import sys

for number in range(int(sys.argv[3])):
    meter = number % 10
    print(f"m{meter},{number},{meter},north,dial,read,ok,kwh")
