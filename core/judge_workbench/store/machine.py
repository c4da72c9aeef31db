"""Keeps what holds for this machine alone, and so is in no file that goes to git."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ..jsontext import printable, to_json
from ..models.request import Price
from .connection import Connection


class Endpoint(NamedTuple):
    """An endpoint says how this machine gets to a provider's models."""

    route: str
    address: str


class MachineSettings:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def last_spec(self) -> str | None:
        return self._db.first("machine").get("last_spec")

    def put_last_spec(self, name: str | None) -> None:
        if name != self.last_spec() or self.last_dataset_id():
            self._db.update("machine", 1, last_spec=name, last_dataset_id=None)

    def last_dataset_id(self) -> int | None:
        """Return the dataset that was open last with no spec, unless a spec has been opened since."""
        return self._db.first("machine").get("last_dataset_id")

    def put_last_dataset_id(self, dataset_id: int | None) -> None:
        if dataset_id != self.last_dataset_id():
            self._db.update("machine", 1, last_dataset_id=dataset_id)

    def report_choices(self) -> dict[str, Any]:
        """Return what was last chosen on the Report page."""
        return dict(json.loads(self._db.first("machine").get("report_choices") or "{}"))

    def put_report_choice(self, name: str, value: Any) -> None:
        with self._db.transaction():
            self._db.update("machine", 1, report_choices=to_json(self.report_choices() | {name: value}))

    def labeller(self) -> str | None:
        return self._db.first("machine").get("labeller")

    def put_labeller(self, name: str) -> None:
        self._db.update("machine", 1, labeller=printable(name))

    def is_set_up(self) -> bool:
        return bool(self._db.first("machine")["is_set_up"])

    def mark_set_up(self) -> None:
        self._db.update("machine", 1, is_set_up=True)

    def model(self, role: str) -> dict[str, Any]:
        return dict(json.loads(self._db.first("models", role=role).get("choice", "{}")))

    def put_model(self, role: str, choice: Mapping[str, Any]) -> None:
        self._db.insert("models", replace=True, role=role, choice=to_json(choice))

    def saved_models(self) -> list[dict[str, Any]]:
        return [json.loads(record["choice"]) for record in self._db.find("saved_models", "id")]

    def put_saved_models(self, choices: Iterable[Mapping[str, Any]]) -> None:
        with self._db.transaction():
            self._db.delete("saved_models")
            self._db.insert_all("saved_models", ({"choice": to_json(choice)} for choice in choices))

    def endpoint(self, provider: str) -> Endpoint | None:
        record = self._db.first("addresses", provider=provider)
        return Endpoint(record["route"], record["address"]) if record else None

    def put_endpoint(self, provider: str, endpoint: Endpoint) -> None:
        route, address = map(printable, endpoint)
        self._db.insert("addresses", replace=True, provider=printable(provider), route=route, address=address)

    def price(self, model: str) -> Price | None:
        """Return the price that the person has given for a model."""
        record = self._db.first("prices", model=printable(model))
        return Price(record["input"], record["output"]) if record else None

    def put_price(self, model: str, price: Price | None) -> None:
        if price:
            self._db.insert("prices", replace=True, model=printable(model), input=price[0], output=price[1])
        else:
            self._db.delete("prices", model=printable(model))
