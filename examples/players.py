"""Scores a random and a scripted player on each task, for the table in docs/tasks.md.

    python examples/players.py [TASK...] [--episodes 100]

The scripted players look at the game itself, not at pictures. They show how to use `env.game`, and
can make demonstrations.
"""

import argparse
import math
import statistics
from collections import deque
from collections.abc import Callable
from typing import Any

import gymnasium

import cub3d
from cub3d.envs import Env

Cell = tuple[int, int]
Point = tuple[float, float]
Script = Callable[[cub3d.Game], list[str]]
"""Gives the words of the actions that are wanted in this tick."""

SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
# In degrees. A tick's turn is 2.5.
AIMED = 1.3
ON_COURSE = 20


def bearing(game: cub3d.Game, point: Point) -> float:
    """How far to the right of ahead a point is, in degrees."""
    player = game.player
    compass = math.degrees(math.atan2(point[0] - player.x, player.y - point[1]))
    return (compass - player.angle + 180) % 360 - 180


def face(game: cub3d.Game, point: Point, within: float, then: str) -> list[str]:
    angle = bearing(game, point)
    if abs(angle) <= within:
        return [then]
    return ["turn-right" if angle > 0 else "turn-left"]


def nearest(game: cub3d.Game, role: str) -> Point | None:
    things = [it for it in game.things if it.role == role and (it.health or role == "item")]
    points = [(thing.x, thing.y) for thing in things]
    return min(points, key=lambda point: math.dist(point, game.position), default=None)


def next_cell(game: cub3d.Game, goal: Cell) -> Cell:
    """The first step of the shortest way to a cell, which may be a wall."""
    here = (int(game.position[0]), int(game.position[1]))
    towards = {goal: goal}
    queue = deque([goal])
    while here not in towards:
        x, y = queue.popleft()
        for cell in ((x + east, y + south) for east, south in SIDES):
            if cell not in towards and game.cell(*cell).kind not in ("wall", "exit"):
                towards[cell] = (x, y)
                queue.append(cell)
    return towards[here]


def walk_to(game: cub3d.Game, goal: Cell) -> list[str]:
    x, y = next_cell(game, goal)
    cell = game.cell(x, y)
    is_shut = cell.kind == "lock" and cell.openness == 0
    # `use` works on a press, so it has to be let go in between.
    action = "use" if is_shut and game.ticks % 2 else "forward"
    return face(game, (x + 0.5, y + 0.5), ON_COURSE, action)


def exits(level: cub3d.Level) -> list[Cell]:
    columns, rows = level.size
    cells = ((x, y) for y in range(rows) for x in range(columns))
    return [cell for cell in cells if level.cell(*cell).kind == "exit"]


def target(game: cub3d.Game) -> list[str]:
    guard = nearest(game, "enemy") or game.position
    aside = guard[0] - game.position[0]
    return ["attack" if abs(aside) < 0.15 else "right" if aside > 0 else "left"]


def corridor(game: cub3d.Game) -> list[str]:
    guard = nearest(game, "enemy")
    if guard and math.dist(guard, game.position) < 9:
        return face(game, guard, AIMED, "attack")
    return face(game, (game.position[0], 0), AIMED, "forward")


def defend(game: cub3d.Game) -> list[str]:
    hound = nearest(game, "enemy")
    return face(game, hound, AIMED, "attack") if hound else []


def gather(game: cub3d.Game) -> list[str]:
    medkit = nearest(game, "item")
    if medkit is None:
        return []
    if game.player.health > 75 and math.dist(medkit, game.position) < 1.5:
        return ["turn-left"]
    return face(game, medkit, ON_COURSE, "forward")


def maze(start: cub3d.Game) -> Script:
    """Fetches the key if there is one, and leaves."""
    (way_out,) = exits(start.level)

    def script(game: cub3d.Game) -> list[str]:
        key = nearest(game, "item")
        return walk_to(game, (int(key[0]), int(key[1])) if key else way_out)

    return script


def memory(start: cub3d.Game) -> Script:
    """Reads the images of the first room's wall and of the exits from the map's text."""
    lines = start.level.text.splitlines()
    images = {line[5]: line.split()[-1] for line in lines if line.startswith("TILE")}
    rows = lines[-start.level.size[1] :]
    cue = images[rows[-1][len(rows[-1]) // 2]]
    way_out = next((x, y) for x, y in exits(start.level) if images[rows[y][x]] == cue)
    return lambda game: walk_to(game, way_out)


def bot(start: cub3d.Game) -> Script:
    """The engine's bot, with its turns rounded to those of the task."""
    player = cub3d.Bot(start)

    def rounded(word: str) -> str:
        if not word.startswith("turn="):
            return word
        wanted = float(word.removeprefix("turn="))
        return f"turn={min((-6, -2, -0.5, 0.5, 2, 6), key=lambda turn: abs(turn - wanted))}"

    return lambda game: [rounded(word) for word in player.actions(game).split()]


SCRIPTS: dict[str, Callable[[cub3d.Game], Script]] = {
    "Target": lambda _: target,
    "Corridor": lambda _: corridor,
    "Defend": lambda _: defend,
    "Gather": lambda _: gather,
    "Maze": maze,
    "KeyDoor": maze,
    "Memory": memory,
    "Map": bot,
}


def action_of(env: Env, words: list[str]) -> Any:
    """From each group, the action that is wanted, or else the first."""
    choices = [
        max((nth for nth, word in enumerate(group) if word in words), default=0)
        for group in env.actions
    ]
    return choices if len(choices) > 1 else choices[0]


def play(
    env: Env, seed: int, script_for: Callable[[cub3d.Game], Script] | None
) -> tuple[float, bool]:
    """The return of one episode, and whether it was a success. With no script it plays at random."""
    env.reset(seed=seed)
    env.action_space.seed(seed)
    script = script_for(env.game) if script_for else None
    total = 0.0
    while True:
        action = action_of(env, script(env.game)) if script else env.action_space.sample()
        _, reward, terminated, truncated, info = env.step(action)
        total += reward
        if terminated or truncated:
            return total, info["is_success"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", default=cub3d.TASKS)
    parser.add_argument("--episodes", type=int, default=100)
    arguments = parser.parse_args()
    print("| Task | Random | Scripted |\n| --- | --- | --- |")
    for task in arguments.tasks:
        scores = []
        for frame_skip, script_for in (4, None), (1, SCRIPTS[task]):
            env = gymnasium.make(f"cub3d/{task}-v0", observation="state", frame_skip=frame_skip)
            assert isinstance(env.unwrapped, Env)
            results = [play(env.unwrapped, seed, script_for) for seed in range(arguments.episodes)]
            returns, successes = zip(*results, strict=True)
            scores.append(f"{statistics.mean(returns):.2f}, {statistics.mean(successes):.0%}")
        print(f"| `{task}` | {' | '.join(scores)} |", flush=True)


if __name__ == "__main__":
    main()
