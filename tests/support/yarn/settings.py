"""The test cluster's configuration."""

from xml.sax.saxutils import escape

HOST = "127.0.0.1"
QUICK_JVM = (
    "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Djava.net.preferIPv4Stack=true "
    "--add-opens=java.base/java.lang=ALL-UNNAMED"
)
_LOGGING = """\
log4j.rootLogger=WARN,stderr
log4j.appender.stderr=org.apache.log4j.ConsoleAppender
log4j.appender.stderr.layout=org.apache.log4j.SimpleLayout
"""
_LISTENERS = {
    "hdfs": (
        "dfs.namenode.http-address",
        "dfs.datanode.address",
        "dfs.datanode.http.address",
        "dfs.datanode.ipc.address",
    ),
    "yarn": ("yarn.nodemanager.address",),
}


def write_configuration(folder, node, jars, **changes):
    """Writes Hadoop's configuration into a folder, and returns the folder.

    `node` is the daemons' own folder. `changes` has properties by file, such as `mapred`.
    """
    files = {
        "core": {"fs.defaultFS": f"hdfs://{HOST}:8020", "hadoop.tmp.dir": node},
        "hdfs": {"dfs.replication": 1, "dfs.namenode.safemode.extension": 0},
        "yarn": {
            "yarn.resourcemanager.hostname": HOST,
            "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms": 100,
            "yarn.nodemanager.hostname": HOST,
            "yarn.nodemanager.aux-services": "mapreduce_shuffle",
            "yarn.nodemanager.log-dirs": node / "logs",
            "yarn.nodemanager.resource.memory-mb": 16384,
            "yarn.nodemanager.vmem-check-enabled": "false",
            "yarn.nodemanager.disk-health-checker.enable": "false",
            "yarn.nodemanager.env-whitelist": "JAVA_HOME",
        },
        "mapred": {
            "mapreduce.framework.name": "yarn",
            "mapreduce.application.classpath": f"{jars}/*",
            "mapreduce.admin.map.child.java.opts": QUICK_JVM,
            "mapreduce.admin.reduce.child.java.opts": QUICK_JVM,
            "mapreduce.job.reduce.slowstart.completedmaps": 0,
            "yarn.app.mapreduce.am.admin-command-opts": QUICK_JVM,
            "yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms": 100,
        },
    }
    folder.mkdir(exist_ok=True)
    for name, properties in files.items():
        properties |= dict.fromkeys(_LISTENERS.get(name, ()), f"{HOST}:0")
        write_properties(folder / f"{name}-site.xml", properties | changes.get(name, {}))
    queues = {"root.queues": "default", "root.default.capacity": 100}
    queues["maximum-am-resource-percent"] = 1
    scheduler = {f"yarn.scheduler.capacity.{name}": value for name, value in queues.items()}
    write_properties(folder / "capacity-scheduler.xml", scheduler)
    (folder / "log4j.properties").write_text(_LOGGING)
    return folder


def write_properties(file, properties):
    rows = [
        f"<property><name>{name}</name><value>{escape(str(value))}</value></property>"
        for name, value in properties.items()
    ]
    file.write_text("\n".join(["<configuration>", *rows, "</configuration>"]))
