// The CPU renderer in Chromium beside the native one on one thread, at 1920x1080, in alternating runs.

import { launch, native, read } from "./support.js";

const RUNS = 5;
const SCENES = [
  ["maps/bench/maze.cub", "classic", 360],
  ["maps/bench/maze-textured.cub", "classic", 360],
  ["maps/01.cub", "classic", 120],
  ["maps/01.cub", "modern", 60],
];

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

const site = await launch();
await site.visit("?renderer=cpu", async ({ page }) => {
  for (const [map, look, frames] of SCENES) {
    const runs = [];
    for (let run = 0; run < RUNS; run++) {
      const times = await page.evaluate(
        async (args) => [...(await import("./cub3d.js")).timeFrames(...args)],
        [read(map), look === "classic", 1920, 1080, frames],
      );
      const options = ["--renderer", "cpu", "--look", look, "--threads", "1", "--frames", String(frames)];
      runs.push([median(times), native("release", "bench", map, ...options).median_ms]);
    }
    const [wasm, own] = [0, 1].map((side) => median(runs.map((run) => run[side])).toFixed(2));
    const ratio = median(runs.map(([wasm, own]) => wasm / own)).toFixed(2);
    console.log(`${map}, ${look}: ${wasm} ms in wasm, ${own} ms natively, ${ratio} times`);
  }
});
await site.close();
