"""What holds for this machine alone, and so is in no file that goes to git."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ..jsontext import printable, to_json
from ..models.request import Price
from .connection import Connection


class Endpoint(NamedTuple):
    """How this machine gets to a provider's models."""

    route: str
    address: str


class MachineSettings:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def last_spec(self) -> str | None:
        name: str | None = self._db.one("SELECT last_spec FROM machine")
        return name

    def put_last_spec(self, name: str | None) -> None:
        if name != self.last_spec():
            self._db.write("UPDATE machine SET last_spec = ?", name)

    def labeller(self) -> str | None:
        name: str | None = self._db.one("SELECT labeller FROM machine")
        return name

    def put_labeller(self, name: str) -> None:
        self._db.write("UPDATE machine SET labeller = ?", printable(name))

    def is_set_up(self) -> bool:
        return bool(self._db.one("SELECT is_set_up FROM machine"))

    def mark_set_up(self) -> None:
        self._db.write("UPDATE machine SET is_set_up = 1")

    def model(self, role: str) -> dict[str, Any] | None:
        choice: dict[str, Any] | None = json.loads(
            self._db.one("SELECT choice FROM models WHERE role = ?", role) or "null"
        )
        return choice

    def put_model(self, role: str, choice: Mapping[str, Any]) -> None:
        self._db.write("INSERT OR REPLACE INTO models VALUES (?, ?)", role, to_json(choice))

    def saved_models(self) -> list[dict[str, Any]]:
        return [json.loads(choice) for (choice,) in self._db.all("SELECT choice FROM saved_models ORDER BY id")]

    def put_saved_models(self, choices: Iterable[Mapping[str, Any]]) -> None:
        with self._db.transaction():
            self._db.write("DELETE FROM saved_models")
            self._db.write_many("INSERT INTO saved_models (choice) VALUES (?)", [[to_json(one)] for one in choices])

    def endpoint(self, provider: str) -> Endpoint | None:
        return next(
            map(Endpoint._make, self._db.all("SELECT route, address FROM addresses WHERE provider = ?", provider)), None
        )

    def put_endpoint(self, provider: str, reach: Endpoint) -> None:
        self._db.write("INSERT OR REPLACE INTO addresses VALUES (?, ?, ?)", *map(printable, (provider, *reach)))

    def price(self, model: str) -> Price | None:
        """The one that the person has given."""
        records = self._db.all("SELECT input, output FROM prices WHERE model = ?", printable(model))
        return next(map(Price._make, records), None)

    def put_price(self, model: str, price: Price | None) -> None:
        with self._db.transaction():
            self._db.write("DELETE FROM prices WHERE model = ?", printable(model))
            if price:
                self._db.write("INSERT INTO prices VALUES (?, ?, ?)", printable(model), *price)
