import argparse
import logging
import os

from pyspark import SparkContext

import settings
from textlib.index import Posting, postings_of

logging.basicConfig(level=logging.INFO)
log = logging.getLogger(__name__)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--input", required=True)
    parser.add_argument("--output", required=True)
    args = parser.parse_args()
    with SparkContext(appName=settings.NAME) as sc:
        sc.addPyFile(os.path.join(os.path.dirname(os.path.abspath(__file__)), "settings.py"))
        postings = sc.wholeTextFiles(args.input).flatMap(postings_of)
        index = postings.groupBy(lambda p: p.word).mapValues(lambda ps: sorted(map(Posting.label, ps)))
        index.sortByKey().map(lambda kv: kv[0] + settings.SEPARATOR + " ".join(kv[1])).saveAsTextFile(args.output)
        log.info("done")


if __name__ == "__main__":
    main()
