"""Third-party Python packages for jails: fetched as wheels, and unpacked without running them."""
