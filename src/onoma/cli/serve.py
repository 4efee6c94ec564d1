from typing import Annotated

from typer import Option

import onoma
from onoma.cli.options import Device, Model

PANEL = "Listening"

Host = Annotated[
    str, Option(help="Any address but this machine's own needs a token.", rich_help_panel=PANEL)
]
Port = Annotated[int, Option(help="0 takes a free one.", min=0, max=65535, rich_help_panel=PANEL)]
Token = Annotated[
    str | None,
    Option(
        help="A secret that every visitor must give.", envvar="ONOMA_TOKEN", rich_help_panel=PANEL
    ),
]


def command(
    model: Model = None,
    host: Host = "127.0.0.1",
    port: Port = 8000,
    token: Token = None,
    device: Device = None,
) -> None:
    """Serve a model over HTTP, with a page to try it on."""
    from onoma import web

    address = web.Address(host, port, token)
    web.serve(onoma.load(model, device=device), address)
