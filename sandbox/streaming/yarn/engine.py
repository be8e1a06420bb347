"""The hadoop engine with a cluster behind it."""

import shutil
import zipfile
from pathlib import Path

from sandbox.errors import SandboxError
from sandbox.streaming.hadoop.engine import HadoopEngine, with_parts
from sandbox.streaming.hadoop.install import Hadoop
from sandbox.streaming.job import Job, JobResult
from sandbox.streaming.job_folder import JobFolder
from sandbox.streaming.splits import splits_of
from sandbox.streaming.yarn.arguments import cluster_arguments, remote_folder
from sandbox.streaming.yarn.client import Client
from sandbox.streaming.yarn.cluster import Cluster
from sandbox.streaming.yarn.job_jar import write_job_jar

# Time for waiting in the cluster's queue and for copying, on top of what the scripts may take.
OVERHEAD_SECONDS = 3600


class YarnEngine(HadoopEngine):
    """Sends large jobs to the cluster, and runs small ones on the warm JVM."""

    def __init__(self, hadoop: Hadoop, cluster: Cluster, scratch: Path | None = None) -> None:
        super().__init__(hadoop, scratch)
        self.cluster = cluster
        self.client = Client(hadoop, cluster.configuration)

    def run(self, job: Job, output: Path) -> JobResult:
        if sum(each.path.stat().st_size for each in job.inputs) < self.cluster.min_bytes:
            return super().run(job, output)
        with self.workspace.folder() as path:
            folder = JobFolder(path, job)
            write_job_jar(job, folder, self.hadoop)
            folder.place_inputs()
            patience = self.patience(job) + OVERHEAD_SECONDS
            remote = remote_folder(patience)
            self.client.run(folder, remote, cluster_arguments(job, remote), patience)
            error = _unpack_reports(job, path)
            shutil.move(path / "output", output)
            return with_parts(folder.result(error, output), job, output)


def _unpack_reports(job: Job, folder: Path) -> str | None:
    """Unpacks the nodes' reports to where wardens here would have left them.

    If a script failed, returns an error that its report must explain.
    """
    archives = list((folder / "tasks").iterdir())
    tasks = len(splits_of(job)) + job.reducers
    if len(archives) != tasks:
        raise SandboxError(f"The cluster reported on {len(archives)} tasks of {tasks}.")
    for path in archives:
        with zipfile.ZipFile(path) as archive:
            archive.extractall(folder)
    if any((folder / "failures").iterdir()):
        return "The cluster lost the report of a task that failed."
    return None
