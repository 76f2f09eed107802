from pathlib import Path
from typing import Any

import click

from inkherd.cli import options
from inkherd.cli.output import print_jsonl, print_table, say


@click.command("reference")
@click.argument("files", nargs=-1, type=options.EXISTING_FILE, metavar="[FILE]...")
@options.collection
@click.option("--china", type=options.EXISTING_FILE, help="A list of ranks within China.")
@click.option("--download", is_flag=True, help="Fetch ip2region and CrUX China from GitHub, and Tranco from its site.")
@options.output_format("table", "jsonl")
@options.network
def command(
    files: tuple[Path, ...],
    folder: Path,
    china: Path | None,
    download: bool,
    output_format: str,
    network: dict[str, Any],
) -> None:
    """Give the directory server locations and ranks.

    A FILE is an ip2region or MaxMind-format database, or a world rank list of Tranco, CrUX or Majestic.
    With none, it lists what the collection has.
    """
    from inkherd.directory import add_reference, downloads, references
    from inkherd.errors import InkherdError
    from inkherd.net import Network
    from inkherd.store import Collection

    failed = False
    with Collection.open(folder) as collection:
        route = Network(**network)
        for wanted in downloads.free_downloads() if download else ():
            say(f"Downloading {wanted.editions[0][0]}.")
            try:
                downloads.download(collection, wanted, network=route)
            except InkherdError as error:
                say(str(error))
                failed = True
        has_list = False
        for file in files:
            has_list |= add_reference(collection, file, scope=None if has_list else "world").gives != "location"
        if china:
            add_reference(collection, china, scope="china")
        held = references(collection)
    if output_format == "jsonl":
        print_jsonl(kept._asdict() for kept in held)
    elif held:
        print_table(["Gives", "File", "Date"], held)
    else:
        say("The collection has no location file or rank list: name one, or add --download.")
    if failed:
        raise InkherdError("Not everything could be downloaded: try --proxy, or fetch the file yourself and name it.")
