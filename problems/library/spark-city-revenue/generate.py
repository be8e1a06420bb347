"""generate.py SEED INPUT ORDERS SHOPS: an invented chain's orders, or its shops."""

from __future__ import annotations

import csv
import random
import sys
from collections.abc import Iterator

STARTS = ("Ash", "Bright", "Cold", "Elm", "Fair", "High", "Mill", "Oak", "Stone", "West")
ENDS = ("water", "ford Vale", "haven", "bridge", "field", "mouth", "ton Cross", "wick")
NAMES = ("Corner Store", "Books, Maps and More", "The Pantry", "The Old Mill", "Nuts, Bolts")
STATUSES = ("paid", "paid", "paid", "paid", "refunded", "cancelled")


def shops(rng: random.Random, count: int) -> Iterator[tuple[object, ...]]:
    cities = [start + end for start in STARTS for end in ENDS]
    cities = rng.sample(cities, min(len(cities), 2 * count // 3))
    yield "shop_id", "name", "city"
    for number in range(1, count + 1):
        yield number, rng.choice(NAMES), cities[number % len(cities)]


def orders(rng: random.Random, count: int, shop_count: int) -> Iterator[tuple[object, ...]]:
    """Some orders are from a shop that is not listed, and the last listed shop has none."""
    yield "order_id", "shop_id", "quantity", "unit_price", "status"
    for number in range(1, count + 1):
        shop = 1 + int((shop_count - 1) * rng.random() ** 2)
        if rng.random() < 0.05:
            shop += shop_count
        quantity = "n/a" if rng.random() < 0.08 else rng.randint(1, 12)
        yield number, shop, quantity, f"{rng.randint(50, 4000) / 100:.2f}", rng.choice(STATUSES)


def main() -> None:
    rng, order_count, shop_count = random.Random(sys.argv[1]), int(sys.argv[3]), int(sys.argv[4])
    is_shops = sys.argv[2] == "shops"
    rows = shops(rng, shop_count) if is_shops else orders(rng, order_count, shop_count)
    csv.writer(sys.stdout, lineterminator="\n").writerows(rows)


if __name__ == "__main__":
    main()
