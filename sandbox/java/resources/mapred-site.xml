<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property>
    <name>mapreduce.jobtracker.staging.root.dir</name>
    <value>${hadoop.tmp.dir}/staging</value>
  </property>
  <property>
    <name>mapreduce.job.process-tree.class</name>
    <value>mapgrade.NoProcessTree</value>
  </property>
</configuration>
