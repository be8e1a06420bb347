"""What a route that checks a password can ask for."""

from typing import Annotated

from fastapi import Depends, Request


async def _network_address(request: Request) -> str:
    return request.client.host if request.client else ""


NetworkAddress = Annotated[str, Depends(_network_address)]
"""Where the request comes from, by which wrong passwords are counted."""
