#!/usr/bin/env python
# coding: utf-8

# In[1]:


get_ipython().system('pip install pyspark')
import math
from pyspark import SparkContext, SparkConf


# In[2]:


try:
    sc.stop()
except:
    pass
sc = SparkContext.getOrCreate(SparkConf().setMaster("local[*]"))


# In[3]:


docs = sc.wholeTextFiles("/data/input/letters/*.txt").map(lambda d: (d[0].split("/")[-1], d[1].split()))
N = docs.count()
tf = docs.flatMap(lambda d: [(w, (d[0], d[1].count(w) / len(d[1]))) for w in set(d[1])])
idf = tf.mapValues(lambda _: 1).reduceByKey(lambda a, b: a + b).mapValues(lambda n: math.log10(N / n))


# In[ ]:


for w, ((doc, t), i) in sorted(tf.join(idf).collect()):
    print(w, doc, round(t * i, 4))
