"""The URLs of the settings mean the same to every client, and no secret is ever printed."""

import logging
import subprocess
import sys
from urllib.parse import unquote, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kombu.utils.url import parse_url as as_celery_reads
from pydantic import ValidationError
from redis.connection import parse_url as as_redis_reads
from sqlalchemy import make_url, text
from sqlalchemy.exc import DBAPIError

from core.db.connect import connect
from core.settings import Settings

MAIL = {"mail_from": "marks@example.edu", "public_url": "https://example.edu"}


def logins(password):
    """The host and the password that each client finds in a URL with this password."""
    given = Settings(
        database_url=f"postgresql://me:{password}@db:5432/marks?sslmode=require",
        broker_url=f"redis://:{password}@db/1",
        smtp_url=f"smtp://me@example.edu:{password}@db",
        **MAIL,
    )
    settings = Settings(**given.model_dump())  # as a child process gets them
    database, mail = make_url(settings.database_url), urlsplit(settings.smtp_url)
    celery, redis = as_celery_reads(settings.broker_url), as_redis_reads(settings.broker_url)
    assert (database.database, redis["db"]) == ("marks", 1)
    assert unquote(mail.username) == "me@example.edu"
    return {
        (database.host, database.password),
        (mail.hostname, unquote(mail.password)),
        (celery["hostname"], celery["password"]),
        (redis["host"], redis["password"]),
    }


@given(st.text("aZ9/#@?:;[] +&\\", min_size=1).filter(lambda p: "/" not in p.partition("@")[2]))
def test_every_client_reads_a_pasted_password_whole(password):
    assert logins(password) == {("db", password)}


@pytest.mark.parametrize(("typed", "meant"), [("a%40b%2Fc", "a@b/c"), ("100%", "100%")])
def test_escapes_keep_their_meaning(typed, meant):
    assert logins(typed) == {("db", meant)}


def test_an_at_sign_in_an_option_is_left_alone():
    url = "postgresql://db/marks?user=me@server"
    assert Settings(database_url=url).database_url == url


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("database_url", "postgresql://me:sesame@b/sesame@db/marks", "%40"),
        ("database_url", "postgresql://me:sesame?sesame=@db/marks", "%3F"),
        ("database_url", "postgres://me:sesame@db/marks", "postgresql://"),
        ("broker_url", "redis://:sesame@db/sesame", "number of a Redis database"),
        ("broker_url", "redis://:sesame@db?ssl_cert_reqs=none", "only rediss://"),
        ("broker_url", "rediss://:sesame@db?ssl_cert_reqs=yes", "must be required"),
        ("smtp_url", "smtp://me:sesame", "port"),
        ("smtp_url", "smtp://me:sesameé@db", "ASCII"),
        ("portal_url", "https://me:1/sesame@example.edu", "no user, password"),
        ("public_url", "https://me:sesame@example.edu", "no user, password"),
        ("worker_secret", "sesame", "pattern"),
    ],
)
def test_what_cannot_work_is_refused_at_once_and_not_quoted(name, value, words):
    with pytest.raises(ValidationError, match=words) as refusal:
        Settings(**MAIL | {name: value})
    assert "sesame" not in str(refusal.value)


def test_the_settings_print_no_secret():
    secrets = dict.fromkeys(("worker_secret", "metrics_token"), "sesame" * 6)
    assert "sesame" not in repr(Settings(broker_url="redis://:sesame@db", **secrets))


@pytest.mark.parametrize("as_json", [False, True])
def test_the_log_masks_passwords_and_links(as_json):
    quoted = "redis://:sesame@db/0 /marks?a=1&password=sesame https://example.edu:1/welcome/sesame"
    program = (
        f"import logging, core.logs; core.logs.start_logging({as_json})\n"
        f"logging.log({logging.ERROR}, {quoted!r}, exc_info=ValueError({quoted!r}))"
    )
    log = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert log.count("redis://:***@db/0 /marks?a=1&password=*** https://example.edu:1/") == 2
    assert "sesame" not in log


def test_a_failed_statement_does_not_quote_its_values(tmp_path):
    engine = connect(Settings(data=tmp_path))
    with engine.connect() as connection, pytest.raises(DBAPIError, match="no such") as failure:
        connection.execute(text("INSERT INTO absent VALUES (:link)"), {"link": "sesame"})
    engine.dispose()
    assert "sesame" not in str(failure.value)
