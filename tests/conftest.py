"""The settings, fixtures and order that all tests share."""

import os
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from core.settings import Settings
from portal.app import tune_garbage_collector
from sandbox.java.jvms import jvms_of
from sandbox.spark.running import sparks_of
from sandbox.streaming.choosing import open_engine
from tests.support.ordering import group_of, rank_of
from tests.support.portal import open_portal
from tests.support.postgres import running_postgres

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# A developer's own portal must not be touched. The cache, which holds Hadoop, is shared.
for name in [name for name in os.environ if name.startswith("MAPGRADE_")]:
    if name not in ("MAPGRADE_CACHE", "MAPGRADE_SLOW_TESTS"):
        del os.environ[name]
os.environ.pop("HADOOP_CONF_DIR", None)
os.environ["MAPGRADE_WEB_SERVERS"] = "1"  # each costs seconds to start

_shared_engines = []


def _engine(name, tmp_path_factory):
    # With characters that Hadoop and shells read as syntax.
    scratch = tmp_path_factory.mktemp("scratch") / f"{name}, a:b [c]* $d"
    with closing(open_engine(name, Settings().cache, scratch)) as engine:
        _shared_engines.append(engine)
        yield engine
        _shared_engines.remove(engine)


@pytest.fixture(scope="module", autouse=True)
def _no_jvm_outlives_its_file():
    """Ends the JVMs that a file's programs have left, as a slot does after each submission."""
    yield
    for engine in _shared_engines:
        jvms_of(engine).close()
        sparks_of(engine).close()


@pytest.fixture(scope="session")
def local(tmp_path_factory):
    yield from _engine("local", tmp_path_factory)


@pytest.fixture(scope="session")
def hadoop(tmp_path_factory):
    yield from _engine("hadoop", tmp_path_factory)


@pytest.fixture(params=["local", "hadoop"])
def engine(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def portal(tmp_path, local):
    with open_portal(tmp_path, local) as opened:
        yield opened


@pytest.fixture
def instructor(portal):
    return portal.visitor("instructor")


@pytest.fixture
def student(portal):
    return portal.visitor("student")


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as new_database:
        yield new_database


@pytest.fixture(params=["sqlite", "postgresql"])
def either_portal(request, tmp_path, local):
    url = request.getfixturevalue("postgres")() if request.param == "postgresql" else None
    with open_portal(tmp_path, local, database_url=url) as opened:
        yield opened


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Gives each test its xdist group, and puts the slowest groups first."""
    rank = {}
    for item in items:
        group = group_of(item.path)
        item.add_marker(pytest.mark.xdist_group(group))
        rank[item] = rank_of(group)
    items.sort(key=rank.get)
    tune_garbage_collector()
