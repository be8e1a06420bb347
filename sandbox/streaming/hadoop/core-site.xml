<?xml version="1.0" encoding="UTF-8"?>
<!-- Read once, when the JVM first opens the local file system. -->
<configuration>
  <property>
    <name>fs.file.impl</name>
    <value>QuickFileSystem</value>
  </property>
  <property>
    <name>fs.AbstractFileSystem.file.impl</name>
    <value>org.apache.hadoop.fs.local.LocalFs</value>
  </property>
  <!-- Local mode ignores mapreduce.job.maps. With this, each job's split.minsize decides. -->
  <property>
    <name>fs.local.block.size</name>
    <value>1</value>
  </property>
  <property>
    <name>io.file.buffer.size</name>
    <value>65536</value>
  </property>
</configuration>
