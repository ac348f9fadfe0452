import copy
import math
import pickle

import numpy as np
import pytest

import cub3d
from cub3d import Game, Label, Level, MapError, Recording, Renderer


def test_a_level_is_the_same_from_its_name_its_path_and_its_text(root):
    named = Level.built_in("01")
    levels = [named, Level.load(root / "maps/01.cub"), Level.from_text(named.text)]
    pictures = Renderer(64, 48).draw_batch([Game(level) for level in levels])
    assert (pictures == pictures[0]).all() and pictures.std() > 10
    assert len({(level.size, level.title) for level in levels}) == 1


@pytest.mark.parametrize(
    "saved", [lambda text: "\ufeff" + text, lambda text: text.replace("\n", "\r\n")]
)
def test_text_as_windows_saves_it_is_the_same_map(room, saved):
    recording = Recording(Game(Level.from_text(saved(room()))))
    assert recording == Recording(Game(Level.from_text(room())))


def test_a_bad_map_raises_its_findings(room):
    text = room("0?0")
    with pytest.raises(MapError, match=r"a\.cub:9:4: error\[bad-char\]") as caught:
        Level.from_text(text, name="a.cub")
    error = pickle.loads(pickle.dumps(caught.value))
    assert [finding[:4] for finding in error.findings] == [("bad-char", "error", 9, 4)]
    assert cub3d.check_text(text, name="a.cub") == (False, error.findings, 0, str(error))
    assert Level.from_text(text, rules="lenient").warnings[0].severity == "warning"


def test_check_judges_files_and_raises_nothing(root):
    assert cub3d.check(root / "maps/01.cub")
    assert not cub3d.check(root / "maps/01.cub", rules="subject")
    assert cub3d.check(root / "no.cub").findings[0].code == "unreadable"
    assert cub3d.check(root / "maps/bad/trap.cub").findings[0].code == "trap"


def test_events_things_keys_and_ammunition(room):
    legend = "TILE k item key-gold\nTILE g enemy guard; health 1\nTILE L lock gold\n"
    game = Game(Level.from_text(room("k00gL0", legend)))
    assert [(it.role, it.kind, it.x) for it in game.things] == [
        ("enemy", "guard", 5.5),
        ("item", "key-gold", 2.5),
    ]
    assert (game.player.keys, game.player.ammunition["bullets"]) == ((), 24)
    events = game.step("attack") + game.step("forward", ticks=20)
    happened = [(event.name, event.detail) for event in events]
    assert {("attack", "pistol"), ("kill", None), ("pickup", "key-gold")} <= set(happened)
    assert (events[0].tick, events[0].player, game.ticks) == (1, 0, 21)
    assert (game.player.keys, game.player.ammunition["bullets"]) == (("gold",), 23)
    assert game.things[0].health == 0
    assert [(door.kind, door.key, door.openness) for door in game.doors] == [("lock", "gold", 0)]
    assert game.cast_ray((1.5, 1.5, 0.5), (1, 0, 0)) == (5, (6.5, 1.5, 0.5), (6, 1), Label.DOOR)


def test_depth_and_labels_show_what_is_there(room):
    game = Game(Level.from_text(room("0g0", "TILE g enemy guard\n")))
    depths, labels = Renderer(80, 60).trace(game)
    assert (depths.dtype, labels.dtype, depths.shape) == (np.float32, np.uint16, (60, 80))
    assert (labels[30, 40], depths[30, 40]) == (game.things[0].label, pytest.approx(2))
    assert (labels[0, 40], labels[59, 40], labels[30, 0]) == (
        Label.CEILING,
        Label.FLOOR,
        Label.WALL,
    )
    depths, labels = Renderer(80, 60).trace(game.seen_from((4.5, 1.5, 0.5), 90))
    assert (labels[30, 40], depths[30, 40]) == (Label.WALL, pytest.approx(0.5))


def test_the_sky_is_infinitely_far():
    game = Game(Level.built_in("01"))
    sights = [game.seen_from((*game.position, game.player.z + 0.5), it, 30) for it in (0, 90, 180)]
    depths, labels = Renderer(32, 24).trace_batch(sights)
    assert (labels == Label.SKY).any()
    assert ((depths == math.inf) == (labels == Label.SKY)).all()


def test_grey_is_the_luma_of_the_colours():
    game = Game(Level.built_in("02"))
    colours = Renderer(64, 48).draw(game).astype(int)
    grey = Renderer(64, 48, grey=True).draw(game)
    assert (grey[..., 0] == (colours @ [77, 150, 29] + 128) // 256).all()


def test_each_player_takes_a_command_and_has_a_view(room):
    game = Game(Level.from_text(room()), players=2)
    game.step(["", "turn=180"])
    assert [player.angle for player in game.players] == [90, 270]
    assert Renderer(80, 60).trace(game.seen_by(1))[1][35, 40] == Label.PLAYER


@pytest.mark.parametrize("name", ["01", "pacman/1-warm-up"])
def test_snapshots_copies_and_pickles_go_on_alike(name):
    game = Game(Level.built_in(name), seed=5)
    game.step("left", ticks=30)
    restored = Game(game.level)
    restored.restore(game.snapshot())
    others = [restored, copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    game.step("right", ticks=90)
    for other in others:
        assert other.checksum != game.checksum
        other.step("right", ticks=90)
        assert other.checksum == game.checksum


def test_a_pickled_level_needs_none_of_its_files(room, red, tmp_path):
    (tmp_path / "red.xpm").write_bytes(red)
    (tmp_path / "a.cub").write_text(room(wall="./red.xpm"))
    pickled = pickle.dumps(Level.load(tmp_path / "a.cub"))
    (tmp_path / "red.xpm").unlink()
    level = pickle.loads(pickle.dumps(pickle.loads(pickled)))
    picture = Renderer(8, 8, look="classic", hud=False).draw(Game(level))
    assert picture[4, 0].tolist() == [255, 0, 0]


def test_the_bot_wins_and_its_recording_ends_alike(tmp_path):
    level = Level.built_in("01")
    game = Game(level, difficulty="easy")
    bot = cub3d.Bot(game)
    recording = Recording(game)
    while game.outcome == "playing" and game.ticks < 36_000:
        actions = bot.actions(game)
        game.step(actions)
        recording.push(actions)
    assert game.outcome == "won"
    recording.save(tmp_path / "a.replay")
    again = Recording.load(tmp_path / "a.replay")
    assert again == recording == pickle.loads(pickle.dumps(recording))
    assert len(again) == sum(ticks for _, ticks in again.runs) == game.ticks
    assert again.play(level).state_hash == game.state_hash


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda game: Level.built_in("1"), ValueError, "no built-in level"),
        (lambda game: Level.built_in("01", rules="lax"), ValueError, "`rules` is one of"),
        (lambda game: Level.built_in("01", features=["door"]), ValueError, "not a feature"),
        (lambda game: Game(game.level, position=(0.5, 0.5)), ValueError, "in a wall"),
        (lambda game: Game(game.level, angle=math.nan), ValueError, "finite"),
        (lambda game: game.step("forwards"), ValueError, "did you mean `forward`"),
        (lambda game: game.step("dash"), ValueError, "no action `dash`"),
        (lambda game: game.step(["", ""]), ValueError, "2 commands"),
        (lambda game: game.restore(b"junk"), ValueError, "damaged"),
        (lambda game: game.seen_by(1), IndexError, "no player 1"),
        (lambda game: Renderer(0, 8), ValueError, "sides are from 1"),
        (lambda game: Renderer(8, 8).draw(game.level), TypeError, "a Game or a Sight"),
        (lambda game: Renderer(8, 8).draw(game.seen_from((0, 0, 0), 0)), ValueError, "in a wall"),
        (lambda game: Renderer(16384, 16384).draw_batch([game] * 10**6), MemoryError, "allocate"),
        (lambda game: Recording.from_text("ten forward"), ValueError, "1:1"),
        (lambda game: Recording(game).push("", 2**32 - 1), ValueError, "30 days"),
        (lambda game: cub3d.Bot(game).actions(Game(Level.built_in("01"))), ValueError, "another"),
    ],
)
def test_bad_input_raises_and_changes_nothing(room, call, error, words):
    game = Game(Level.from_text(room()))
    before = game.checksum
    with pytest.raises(error, match=words):
        call(game)
    assert game.checksum == before
