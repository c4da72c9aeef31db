"""Brings a database of any released format, or an empty one, to today's. `m009_tables.py` makes the tables.

Each file named `mNNN_…` is one migration. A released one never changes, and none imports the rest of the program.
"""

import importlib
import pkgutil

from sqlite_utils import Migrations

NAMES = sorted(module.name for module in pkgutil.iter_modules(__path__) if module.name[1:4].isdecimal())


def all_migrations() -> Migrations:
    migrations = Migrations("judge_workbench")
    for name in NAMES:
        migrations(name=name)(importlib.import_module(f"{__name__}.{name}").migrate)
    return migrations
