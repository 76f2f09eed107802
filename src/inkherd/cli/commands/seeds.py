import click

from inkherd.cli import options

ADVICE = """\
# Sites to start from. None was checked for being alive.
# Some are blocked, or risky to visit, in some countries: read the list, and delete what you do not want fetched.
# Then give the file to `inkherd discover --seeds` or `inkherd crawl --seeds`."""


@click.command("seeds")
@options.languages
@click.option("--queries", is_flag=True, help="Print words to type into a search engine instead.")
def command(languages: tuple[str, ...], queries: bool) -> None:
    """Print a starter list of sites, to read and edit.

    Nothing fetches these sites unless you pass the list to --seeds.
    """
    from inkherd.languages import choose
    from inkherd.languages.discovery import shipped, starter_sites

    blocks = [] if queries else [ADVICE]
    for language in choose(languages):
        if queries:
            by_encoding = shipped(language).queries.items()
            blocks += ("\n".join([f"# {language.name}, {encoding}", *words]) for encoding, words in by_encoding)
        else:
            blocks.append("\n".join([f"# {language.name}", *starter_sites(language)]))
    click.echo("\n\n".join(blocks))
