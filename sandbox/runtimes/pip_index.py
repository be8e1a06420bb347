"""Downloads one file from wherever this machine's pip would get it.

`pip download` cannot do it, since it runs the `setup.py` of a source archive.
"""

import ast
import os
import ssl
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from urllib.request import getproxies, proxy_bypass

import httpx2
from unearth import Link, PackageFinder
from unearth.auth import MultiDomainBasicAuth
from unearth.fetchers import PyPIClient

from sandbox.errors import SandboxError

_SECTIONS = ("global", "install", "download", ":env:")  # a later one overrules an earlier one
_YES = ("1", "true", "yes", "on", "y", "t")
_USUAL_TIMEOUT_SECONDS = 60


def download(
    package: str, file_name: str, size: int, target: Path, advance: Callable[[int], None]
) -> None:
    """Saves a package's file as `target`, and tells `advance` how many bytes it has so far.

    It stops once it has more than `size`. The caller checks the content.
    """
    options = pip_options()
    try:
        with _client(options) as client:
            link = _find(_finder(client, options), package, file_name)
            with client.get_stream(link.normalized) as response, target.open("wb") as file:
                if response.is_error:
                    raise SandboxError(f"The index answered {response.status_code}.")
                for chunk in response.iter_bytes():
                    file.write(chunk)
                    advance(file.tell())
                    if file.tell() > size:
                        return
    except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
        raise SandboxError(f"The index could not be read: {error}.") from error


def pip_options() -> dict[str, str]:
    """Reads what pip's files and variables set, by the name of the option, such as `index-url`."""
    listing = subprocess.run(
        [sys.executable, "-P", "-m", "pip", "config", "list"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if listing.returncode != 0:  # an environment without pip still has the variables
        return {
            name.removeprefix("PIP_").lower().replace("_", "-"): value
            for name, value in os.environ.items()
            if name.startswith("PIP_")
        }
    pairs = [line.split("=", 1) for line in listing.stdout.splitlines() if "=" in line]
    return {
        key.removeprefix(f"{section}."): ast.literal_eval(value)
        for section in _SECTIONS
        for key, value in pairs
        if key.startswith(f"{section}.")
    }


def _client(options: Mapping[str, str]) -> PyPIClient:
    timeout = options.get("default-timeout") or options.get("timeout") or _USUAL_TIMEOUT_SECONDS
    trusted_hosts = options.get("trusted-host", "").split()
    proxy = options.get("proxy")
    return PyPIClient(
        verify=_certificates(options),
        trusted_hosts=trusted_hosts,
        proxy=_with_scheme(proxy),
        mounts={f"all://{host}": _trusting(host, proxy) for host in trusted_hosts},
        timeout=float(timeout),
        follow_redirects=True,
    )


def _trusting(host: str, proxy: str | None) -> httpx2.HTTPTransport:
    """Reaches a host that pip is told to trust. unearth's own way would go past any proxy."""
    if not proxy and not proxy_bypass(host):
        proxy = getproxies().get("https")
    return httpx2.HTTPTransport(verify=False, proxy=_with_scheme(proxy))


def _with_scheme(proxy: str | None) -> str | None:
    if not proxy:
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _certificates(options: Mapping[str, str]) -> ssl.SSLContext:
    variables = os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE")
    authorities = options.get("cert") or variables
    own = options.get("client-cert")
    try:
        if not authorities:
            context = ssl.create_default_context()
        elif (path := Path(authorities).expanduser()).is_dir():
            context = ssl.create_default_context(capath=path)
        else:
            context = ssl.create_default_context(cafile=path)
        if own:
            context.load_cert_chain(Path(own).expanduser())
    except OSError as error:
        raise SandboxError(f"pip's `cert` or `client-cert` cannot be read: {error}.") from error
    return context


def _finder(client: PyPIClient, options: Mapping[str, str]) -> PackageFinder:
    """Makes a finder that looks in pip's `find-links`, and then in its indexes."""
    finder = PackageFinder(
        client,  # type: ignore[arg-type]
        index_urls=options.get("index-url", "").split(),  # with none, it takes PyPI
        respect_source_order=True,
    )
    indexes = [source["url"] for source in finder.sources]
    indexes += options.get("extra-index-url", "").split()
    client.auth = MultiDomainBasicAuth(prompting=False, index_urls=indexes)
    finder.sources.clear()
    for place in options.get("find-links", "").split():
        if "://" in place or Path(place).exists():  # pip, too, passes over a missing folder
            finder.add_find_links(place)
    if options.get("no-index", "").lower() not in _YES:
        for index in indexes:
            finder.add_index_url(index)
    return finder


def _find(finder: PackageFinder, package: str, file_name: str) -> Link:
    for found in finder.find_all_packages(package, allow_yanked=True):
        if found.link.filename == file_name:
            return found.link
    raise SandboxError("No index that pip is set up with has it.")
