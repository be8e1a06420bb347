import json
import os
import sys
import time

from pyspark import SparkContext

os.environ['PYSPARK_PYTHON'] = '/usr/local/bin/python3.6'
os.environ['PYSPARK_DRIVER_PYTHON'] = '/usr/local/bin/python3.6'

start = time.time()
sc = SparkContext('local[*]', 'task1')
sc.setLogLevel('ERROR')

reviews = sc.textFile(sys.argv[1]).map(json.loads).cache()
result = {}
result['n_review'] = reviews.count()
result['n_review_2018'] = reviews.filter(lambda r: r['date'][:4] == '2018').count()
result['n_user'] = reviews.map(lambda r: r['user_id']).distinct().count()
result['top_user'] = reviews.map(lambda r: (r['user_id'], 1)).reduceByKey(lambda x, y: x + y) \
    .sortBy(lambda x: (-x[1], x[0])).take(int(sys.argv[3]))

with open(sys.argv[2], 'w+') as out:
    json.dump(result, out)
print('Duration:', time.time() - start)
