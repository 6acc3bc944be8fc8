"""Reads the orders: the ready minds among which a seat may choose for each kind of unit."""

from collections.abc import Sequence

from msgspec import Struct

from waizards.campaign.rules.units import FOLDER, UNITS
from waizards.storage.formats import load_toml

# The two choices of mind that are not orders.
STOCK = "Stock"
OWN = "Your mind"


class UnitOrder(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    about: str
    script: str  # The stem of a file in the folder `orders`.
    units: tuple[str, ...]


class _OrdersFile(Struct, frozen=True, forbid_unknown_fields=True):
    orders: tuple[UnitOrder, ...]


_ALL = load_toml(FOLDER / "orders.toml", _OrdersFile).orders
ORDERS = {unit: tuple(order for order in _ALL if unit in order.units) for unit in UNITS}


def ready_minds(unit: str) -> list[str]:
    """Return the names of the minds that any seat may give that kind of unit."""
    return [STOCK, *(order.name for order in ORDERS[unit])]


def first_orders(names: Sequence[str]) -> tuple[tuple[str, str], ...]:
    """Return each kind of unit with the first of those orders that it has, if it has any."""
    offered = {unit: [name for name in names if name in ready_minds(unit)] for unit in UNITS}
    return tuple((unit, own[0]) for unit, own in offered.items() if own)
