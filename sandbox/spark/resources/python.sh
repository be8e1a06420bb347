#!/bin/sh
# Stands in for `python3`, with which programs start their own scripts, as in `rdd.pipe`.
unset PYTHONSAFEPATH
exec "$MAPGRADE_PYTHON" "$@"
