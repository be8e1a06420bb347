"""What is known of Java's and Hadoop's classes and methods, by their names."""

from worker.languages.jailed.words import names

CALLED_BY_FRAMEWORK = names("""
    map reduce setup cleanup configure close run write readFields compare compareTo getPartition
    toString accept initialize nextKeyValue getCurrentKey getCurrentValue isSplitable getSplits
    createRecordReader getRecordReader getRecordWriter next hasNext iterator apply call test
    removeEldestEntry
""")
"""Methods that run though the program never calls them, if their class extends a library's."""

DRIVER_TYPES = names("Configured Tool")
TASK_TYPES = names("Mapper Reducer MapReduceBase")

BOILERPLATE_TYPES = names("""
    Job JobConf JobClient RunningJob JobControl ControlledJob ToolRunner GenericOptionsParser
    FileInputFormat FileOutputFormat TextInputFormat TextOutputFormat SequenceFileInputFormat
    SequenceFileOutputFormat LazyOutputFormat MultipleInputs ChainMapper ChainReducer
    DistributedCache Configuration Path FileSystem
""")
"""Those with which a driver sets jobs up. What is done with them has no shape."""

OUTPUTS = ("write", "print")
"""How the names of the methods start by which something leaves the program."""

CHANGES = (
    "accept", "add", "append", "clear", "combine", "compute", "delete", "insert", "merge", "next",
    "offer", "poll", "pop", "push", "put", "read", "remove", "replaceAll", "retain", "reverse",
    "set", "skip", "sort", "use",
)  # fmt: skip
"""How the names of the methods start that change the object on which they are called."""

CHANGES_ARGUMENT = names("addAll fill reverse shuffle sort swap")
"""Static methods that change their first argument."""

VIEWS = names("""
    get() getOrDefault() computeIfAbsent() getValue() keySet() values() entrySet() append()
    iterator() next() peek()
""")
"""A store into the result of one of these lands in the object on which it was called."""

USUAL_METHODS = names("""
    add append clear close compare compareTo contains equals get getKey getValue hashCode isEmpty
    length map merge next put readFields reduce remove set size sort toString write
""")
"""On an object of unknown class these are a library's, even if the program has one of the name."""

SAME_AS = {
    "Integer.valueOf": "parseInt",
    "Long.valueOf": "parseLong",
    "Double.valueOf": "parseDouble",
    "Float.valueOf": "parseFloat",
    "String.valueOf": "toString",
}

WRITABLES = names("""
    Text IntWritable LongWritable DoubleWritable FloatWritable BooleanWritable VIntWritable
    VLongWritable
""")
"""Setting one of these that is kept for reuse is the same as making a new one."""
