"""What the engine reports. Each is a copy, as of the moment at which it was asked for."""

from enum import IntEnum
from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """One fault in a map."""

    code: str
    """Its kind, such as "open-map"."""
    severity: Literal["error", "warning"]
    line: int | None
    """Counted from 1, as is the column. None if the fault concerns the whole file."""
    column: int | None
    message: str
    hint: str


class Report(NamedTuple):
    """What is wrong with a map."""

    valid: bool
    """Whether the map loads."""
    findings: list[Finding]
    """At most 20, with errors first."""
    omitted: int
    """How many more there were."""
    text: str
    """The findings as `cub3d check` prints them."""

    def __bool__(self) -> bool:
        return self.valid


class MapError(ValueError):
    """A map was refused. `findings` has at least one error."""

    def __init__(self, text: str, findings: list[Finding]) -> None:
        super().__init__(text, findings)
        self.findings = findings

    def __str__(self) -> str:
        return str(self.args[0])


class Event(NamedTuple):
    """Something that happened in a tick."""

    tick: int
    name: str
    """Such as "kill", "hurt" or "pickup"."""
    detail: str | None
    """The weapon of "attack" and "new-weapon", the item of "pickup", the key of "locked"."""
    x: float
    y: float
    player: int | None
    """Whom it is about. None for what the level does by itself."""


class Thing(NamedTuple):
    """An enemy, a barrel or an item."""

    id: int
    role: Literal["enemy", "barrel", "item"]
    kind: str
    """Its name in a map, such as "guard" or "key-gold"."""
    x: float
    y: float
    z: float
    health: int
    """0 for the dead, and for an item."""
    awake: bool
    label: int
    """What its pixels have in an array of labels."""


class Player(NamedTuple):
    """A player of a `.cub` map. `z` is the height of the feet."""

    x: float
    y: float
    z: float
    angle: float
    pitch: float
    alive: bool
    health: int
    armour: int
    weapon: str
    """The one in hand, or being switched to."""
    weapons: tuple[str, ...]
    ammunition: dict[str, int]
    """The "bullets", "shells", "bolts" and "rockets"."""
    keys: tuple[str, ...]
    """Those that have been found, of "gold", "silver" and "red"."""
    frags: int
    """The score in a match."""
    kills: int
    """The enemies that this player has killed."""
    deaths: int


class Cell(NamedTuple):
    """One cell of a map. The heights are those at its middle."""

    x: int
    y: int
    kind: str
    """One of floor, obstacle, wall, door, lock, gate, secret, pane, mirror, portal, switch, exit
    and piece."""
    floor: float
    ceiling: float
    """Infinite under the sky."""
    deck: tuple[float, float] | None
    """The heights of its bottom and its top."""
    shape: str | None
    harm: int
    """The health that is lost in a second on its floor."""
    openness: float
    """How far a door has slid, from 0 to 1. It is 1 for a switch that is on."""
    key: str | None
    """The key that a lock needs."""
    leads_to: tuple[int, int] | None
    """The open cell beyond a portal."""


class Label(IntEnum):
    """What a pixel shows. From 16 on, it is the `Thing` with that `label`."""

    SKY = 0
    CEILING = 1
    FLOOR = 2
    WALL = 3
    DOOR = 4
    PANE = 5
    SCENERY = 6
    EFFECT = 7
    PLAYER = 8


class RayHit(NamedTuple):
    """Where a ray ends, whatever mirrors and portals lie between."""

    distance: float
    point: tuple[float, float, float]
    cell: tuple[int, int]
    label: Label
