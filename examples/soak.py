"""Plays a long match of eight bots through a proxy that delays and stalls, and says how it went.

    python examples/soak.py maps/arenas/2-bailey.cub --mode deathmatch --minutes 30

Each bot is a `cub3d join --bot` of its own, which plays for a while and then makes way for the next.
One in five is killed. All is on loopback. Memory is read from /proc, so it needs Linux.
"""

import argparse
import asyncio
import contextlib
import json
import random
import re
import statistics
import tempfile
import time
from asyncio.subprocess import DEVNULL, PIPE
from pathlib import Path
from typing import Any

SEATS = 8
# In seconds. The delay is for each way, and so is half of the round trip and of its jitter.
DELAY = 0.075
JITTER = 0.025
STALL = (0.3, 1.5)
TIME_BETWEEN_STALLS = 60
VISIT = (60, 300)
KILLED_SHARE = 0.2

Result = dict[str, Any]


async def relay(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    """Passes bytes on in order, each chunk when it is due."""
    chunks: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

    async def read() -> None:
        next_stall = time.monotonic() + random.expovariate(1 / TIME_BETWEEN_STALLS)
        with contextlib.suppress(OSError):
            while chunk := await source.read(65536):
                now = time.monotonic()
                due = now + DELAY + random.uniform(-JITTER, JITTER)
                if now > next_stall:
                    due += random.uniform(*STALL)
                    next_stall = now + random.expovariate(1 / TIME_BETWEEN_STALLS)
                chunks.put_nowait((due, chunk))
        chunks.put_nowait((0, b""))

    reading = asyncio.create_task(read())
    while (item := await chunks.get())[1] and not sink.is_closing():
        await asyncio.sleep(item[0] - time.monotonic())
        sink.write(item[1])
    sink.close()
    await reading


async def start_proxy(link: str) -> str:
    """Returns the link that leads through the proxy."""
    port = re.findall(r":(\d+)/", link)[0]

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        from_host, to_host = await asyncio.open_connection("127.0.0.1", port)
        # A real line would also have carried TCP's own handshake.
        await asyncio.sleep(2 * DELAY)
        await asyncio.gather(relay(reader, to_host), relay(from_host, writer))

    proxy = await asyncio.start_server(connect, "127.0.0.1", 0)
    return link.replace(f":{port}/", f":{proxy.sockets[0].getsockname()[1]}/")


async def start_bot(program: str, link: str, name: str, seconds: int) -> asyncio.subprocess.Process:
    options = ["--bot", "--json", "--name", name, "--seconds", str(seconds)]
    return await asyncio.create_subprocess_exec(program, "join", link, *options, stdout=PIPE)


async def result_of(bot: asyncio.subprocess.Process) -> Result:
    output, _ = await bot.communicate()
    return {**json.loads(output or "{}"), "status": bot.returncode}


async def fill_seat(program: str, link: str, name: str, end: float) -> list[Result]:
    results = []
    while (left := int(end - time.monotonic())) > 5:
        seconds = min(random.randint(*VISIT), left)
        bot = await start_bot(program, link, name, seconds)
        if random.random() < KILLED_SHARE:
            await asyncio.sleep(seconds - 1)
            bot.kill()
        results.append(await result_of(bot))
        await asyncio.sleep(random.uniform(2, 4))
    return results


def resident_mib(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.findall(r"RssAnon:\s*(\d+)", status)[0]) / 1024


async def watch_memory(process: int, end: float) -> list[float]:
    """The resident memory, without the pages of the program's file, after each sixth of the time."""
    sixth = (end - time.monotonic()) / 6
    sizes = []
    for _ in range(6):
        await asyncio.sleep(sixth)
        sizes.append(round(resident_mib(process), 1))
    return sizes


async def soak(arguments: argparse.Namespace, script: Path) -> Result:
    program = arguments.program
    options = ["--mode", arguments.mode, "--headless", "--json", "--record", str(script)]
    host = await asyncio.create_subprocess_exec(
        program, "host", arguments.map, *options, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL
    )
    assert host.stdout
    link = await start_proxy(json.loads(await host.stdout.readline())["link"])
    end = time.monotonic() + 60 * arguments.minutes

    # One bot stays to the end, to show that a guest does not grow either.
    stayer = await start_bot(program, link, "Stayer", int(60 * arguments.minutes) + 3)
    memory = asyncio.gather(*(watch_memory(it.pid, end) for it in (host, stayer)))
    seats = (fill_seat(program, link, f"Bot {seat}", end) for seat in range(1, SEATS))
    visits = [result for results in await asyncio.gather(*seats) for result in results]
    host_memory, guest_memory = await memory
    last = await result_of(await start_bot(program, link, "Latecomer", 3))
    visits.append(await result_of(stayer))
    host.terminate()
    summary = await result_of(host)

    whole = [visit for visit in visits if visit["status"] == 0]
    rates = [(it["bytes_sent"] + it["bytes_received"]) / it["seconds"] / 1000 for it in whole]
    joins = [visit["join_seconds"] for visit in whole]
    level = Path(arguments.map).with_name(summary["level"])
    replay = await asyncio.create_subprocess_exec(
        program, "replay", level, summary["recording"], "--json", stdout=PIPE
    )
    return {
        "visits": len(visits),
        "killed": sum(visit["status"] < 0 for visit in visits),
        "failed": sum(visit["status"] > 0 for visit in visits),
        "desyncs": summary["desyncs"],
        "rollbacks_a_second": sum(it["rollbacks"] for it in whole)
        / sum(it["seconds"] for it in whole),
        "host_mib": host_memory,
        "guest_mib": guest_memory,
        "kb_a_second": {"median": statistics.median(rates), "most": max(rates)},
        "join_seconds": {
            "median": statistics.median(joins),
            "most": max(joins),
            "last": last["join_seconds"],
        },
        "last_level": summary["level"],
        "recorded_mib": sum(it.stat().st_size for it in script.parent.iterdir()) / 2**20,
        "replay_agrees": (await result_of(replay))["hash"] == summary["hash"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("map")
    parser.add_argument("--mode", choices=["coop", "deathmatch"], default="deathmatch")
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--program", default="target/release/cub3d")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    random.seed(arguments.seed)
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps(asyncio.run(soak(arguments, Path(folder, "match.replay"))), indent=2))


if __name__ == "__main__":
    main()
