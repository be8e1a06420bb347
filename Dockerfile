# The images of docker-compose.yml. See docs/docker.md.

# Debian 12 with Python 3.10 in /usr/local, for scripts. Mapgrade runs on Debian's own 3.11.
ARG BASE=python:3.10-slim-bookworm

FROM ${BASE} AS system
ARG DEBIAN_FRONTEND=noninteractive
# A site's own mirrors, proxy and certificate authorities. Each of these files is optional.
COPY deploy/site /etc/mapgrade
RUN cd /etc/mapgrade \
 && chmod -R a+rX . \
 && if [ -f debian.sources ]; then cp debian.sources /etc/apt/sources.list.d/; fi \
 && if [ -f apt.conf ]; then cp apt.conf /etc/apt/apt.conf.d/90site; fi \
 && if [ -f pip.conf ]; then cp pip.conf /etc/; fi \
 && find . -name '*.crt' -exec cp {} /usr/local/share/ca-certificates/ \; \
 && update-ca-certificates
RUN apt-get update \
 && apt-get upgrade -y \
 && apt-get install -y --no-install-recommends python3.11 \
 && rm -rf /var/lib/apt/lists/*
# A new volume takes its owner from the folder that it covers.
RUN groupadd --gid 10001 mapgrade \
 && useradd --uid 10001 --gid 10001 --home-dir /data --no-log-init mapgrade \
 && install -d -o mapgrade -g mapgrade -m 700 /data \
 && install -d -o mapgrade -g mapgrade /secrets/mapgrade /secrets/postgres /secrets/redis
ENV PATH=/opt/mapgrade/venv/bin:$PATH \
    LANG=C.UTF-8 \
    PYTHONUNBUFFERED=1 \
    PIP_CERT=/etc/ssl/certs/ca-certificates.crt \
    MAPGRADE_DATA=/data \
    MAPGRADE_CACHE=/opt/mapgrade/cache

FROM system AS build
ARG DEBIAN_FRONTEND=noninteractive
RUN apt-get update && apt-get install -y --no-install-recommends python3.11-venv
COPY . /source
# The checkout's modes are copied with it, and may shut out other users.
RUN python3.11 -m venv /opt/mapgrade/venv \
 && pip install --no-cache-dir --constraint /source/constraints.txt /source \
 && install -D -t /opt/mapgrade/deploy /source/deploy/*.py \
 && chmod -R a+rX /opt/mapgrade

FROM system AS portal
COPY --from=build /opt/mapgrade /opt/mapgrade
USER 10001:10001
WORKDIR /data
EXPOSE 8000
CMD ["mapgrade", "serve", "--no-worker", "--host", "0.0.0.0"]

FROM system AS worker
ARG DEBIAN_FRONTEND=noninteractive
# Maven stays, for the libraries of a Java problem that is being published.
# Java's packages fail where a slim image has dropped the folder of manual pages.
RUN mkdir -p /usr/share/man/man1 \
 && apt-get update \
 && apt-get install -y --no-install-recommends bubblewrap libseccomp2 maven openjdk-17-jdk-headless \
 && rm -rf /var/lib/apt/lists/* \
 && if [ -f /etc/mapgrade/settings.xml ]; then cp /etc/mapgrade/settings.xml /etc/maven/; fi
# The base has no bytecode and a jail can write none, so every task would compile its imports.
RUN python3.10 -m compileall -q -x '/(site-packages|tests?)/' /usr/local/lib/python3.10
COPY --from=build /opt/mapgrade /opt/mapgrade
ARG SPARK=yes
RUN case "$SPARK" in \
      yes) mapgrade spark install ;; \
      no) ;; \
      *) echo "MAPGRADE_SPARK must be yes or no." >&2; exit 1 ;; \
    esac \
 && mapgrade hadoop install \
 && rm -rf /root/.m2 \
 && cd "$MAPGRADE_CACHE" \
 && chmod -R a+rX . \
 && install -d -o mapgrade -g mapgrade -m 700 datasets libraries packages
ENV MAPGRADE_ENGINE=hadoop
USER 10001:10001
WORKDIR /data
CMD ["mapgrade", "worker"]
