"""`fightcard build DIR`"""

from argparse import Namespace
from pathlib import Path

from fightcard_build.cli import Subparsers


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("build", help="write the whole static site to a folder")
    parser.add_argument("folder", metavar="DIR", type=Path, help="other files in it are kept")
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    # Imported here so that the other commands start without the build's libraries.
    from fightcard_build.site.assemble import build_site
    from fightcard_build.site.writing import write_site

    site = build_site()
    write_site(site, arguments.folder)
    megabytes = sum(map(len, site.values())) / 1e6
    print(f"Wrote {len(site)} files ({megabytes:.1f} MB) to {arguments.folder}")
