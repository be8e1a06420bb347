<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>fs.file.impl</name><value>mapgrade.LocalFiles</value></property>
  <property>
    <name>fs.AbstractFileSystem.file.impl</name>
    <value>mapgrade.LocalFiles$ForFileContext</value>
  </property>
  <property><name>fs.hdfs.impl</name><value>org.apache.hadoop.hdfs.DistributedFileSystem</value></property>
  <property><name>fs.dbfs.impl</name><value>mapgrade.DatabricksFiles</value></property>
  <property><name>hadoop.tmp.dir</name><value>${java.io.tmpdir}/hadoop</value></property>
</configuration>
