#!/bin/sh
# Stands in for `hadoop fs` and `hdfs dfs`, with which programs remove and merge their output.
case "$1" in
  fs | dfs) shift ;;
  *) echo "Only \`hadoop fs\` and \`hdfs dfs\` can be used here." >&2; exit 1 ;;
esac
exec "$MAPGRADE_JAVA" -Xmx128m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData \
  -cp "$MAPGRADE_CLASS_PATH" org.apache.hadoop.fs.FsShell "$@"
