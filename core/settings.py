"""Settings, read from `MAPGRADE_*` environment variables."""

import os
from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import Field, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from core import service_urls
from core.text.package_names import normal_name

_USUAL_PACKAGES = (
    "beautifulsoup4 html5lib lxml matplotlib mmh3 networkx nltk numpy pandas pillow pyarrow "
    "python-dateutil pytz pyyaml regex scikit-learn scipy seaborn sortedcontainers tqdm"
)
_USABLE_URL = {
    "database_url": service_urls.with_escaped_login,
    "broker_url": service_urls.usable_broker_url,
    "smtp_url": service_urls.usable_smtp_url,
    "portal_url": service_urls.usable_web_url,
    "public_url": service_urls.usable_web_url,
}


class Settings(BaseSettings):
    """Every setting, and the paths in the data folder that follow from them."""

    model_config = SettingsConfigDict(
        env_prefix="MAPGRADE_",
        env_ignore_empty=True,
        frozen=True,
        hide_input_in_errors=True,
        secrets_dir=os.environ.get("MAPGRADE_SECRETS") or None,
    )

    data: Path = Field(default_factory=lambda: user_data_path("mapgrade"))
    cache: Path = Field(default_factory=lambda: user_cache_path("mapgrade"))
    engine: Literal["hadoop", "local"] | None = None
    slots: int = Field(default=2, ge=1)
    web_servers: int = Field(default=2, ge=1)
    packages: str = Field(default=_USUAL_PACKAGES, pattern=r"^[A-Za-z0-9._,\s-]*$")
    lease_seconds: float = Field(default=20, gt=0)
    idle_seconds: float = Field(default=60, ge=1)
    database_url: str | None = Field(default=None, pattern=r"^postgresql://", repr=False)
    broker_url: str | None = Field(default=None, pattern=r"^rediss?://", repr=False)
    portal_url: str | None = Field(default=None, pattern=r"^https?://\S+[^/\s]$")
    worker_secret: str | None = Field(default=None, pattern=r"^[!-~]{32,}$", repr=False)
    metrics_token: str | None = Field(default=None, pattern=r"^[!-~]{16,}$", repr=False)
    log_format: Literal["text", "json"] = "text"
    smtp_url: str | None = Field(default=None, pattern=r"^smtp(s|\+plain)?://[^/]", repr=False)
    mail_from: str | None = Field(default=None, pattern=r"^[^\r\n]+@[^\r\n]+$")
    mail_per_minute: float = Field(default=25, ge=1, allow_inf_nan=False)
    public_url: str | None = Field(default=None, pattern=r"^https?://\S+[^/\s]$")

    @field_validator("public_url", "portal_url", mode="before")
    @classmethod
    def _without_final_slash(cls, url: str | None) -> str | None:
        return url.rstrip("/") if url else url

    @field_validator(*_USABLE_URL)
    @classmethod
    def _usable(cls, url: str | None, info: ValidationInfo) -> str | None:
        return _USABLE_URL[str(info.field_name)](url) if url else url

    @field_validator("public_url", "mail_from")
    @classmethod
    def _needed_for_mail(cls, value: str | None, info: ValidationInfo) -> str | None:
        if value is None and info.data.get("smtp_url"):
            raise ValueError("set this too, or mail cannot be sent")
        return value

    @field_validator("data", "cache")
    @classmethod
    def _absolute(cls, folder: Path) -> Path:
        return folder.expanduser().resolve()

    @property
    def package_names(self) -> list[str]:
        """The Python packages that a problem may ask for."""
        names = self.packages.replace(",", " ").split()
        return [] if names == ["none"] else sorted(set(map(normal_name, names)))

    @property
    def database_file(self) -> Path:
        return self.data / "mapgrade.sqlite3"

    @property
    def blobs(self) -> Path:
        return self.data / "blobs"

    @property
    def dataset_cache(self) -> Path:
        return self.cache / "datasets"

    @property
    def scratch(self) -> Path:
        return self.data / "scratch"

    @property
    def sockets(self) -> Path:
        return self.data / "run"

    @property
    def secret_file(self) -> Path:
        return self.data / "worker-secret"

    @property
    def lock_file(self) -> Path:
        return self.data / "lock"

    @property
    def own_paths(self) -> list[Path]:
        """Every file and folder that the portal keeps in its data folder, or may make there."""
        database = [Path(f"{self.database_file}{end}") for end in ("", "-wal", "-shm", "-journal")]
        return [*database, self.blobs, self.scratch, self.sockets, self.secret_file, self.lock_file]

    def as_environment(self) -> dict[str, str]:
        """The variables that give a child process these same settings."""
        values = self.model_dump(exclude_none=True)
        return {f"MAPGRADE_{name.upper()}": str(value) for name, value in values.items()}
