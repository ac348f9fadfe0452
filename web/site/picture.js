// The two canvases. One that has had WebGPU can never take pixels, so each renderer has its own.

import { element } from "./dom.js";

/** A phone's third pixel to a point costs more than it shows. */
const MOST_PIXELS_A_POINT = 2;
const RENDERER_NAMES = { gpu: "WebGPU", cpu: "CPU renderer" };

export const stage = element("stage", HTMLElement);
export const picture = element("picture", HTMLElement);
export const gpuCanvas = element("gpu", HTMLCanvasElement);
const cpuCanvas = element("cpu", HTMLCanvasElement);
const label = element("renderer", HTMLElement);

export function pixelsAPoint() {
  return Math.min(Math.max(devicePixelRatio, 1), MOST_PIXELS_A_POINT);
}

/** @param {import("./cub3d.js").Page} page */
export function keepFitted(page) {
  const fit = () => {
    const scale = pixelsAPoint();
    // The list of projects hides it.
    if (picture.clientWidth === 0) {
      return;
    }
    page.resize(Math.round(picture.clientWidth * scale), Math.round(picture.clientHeight * scale), scale);
    stage.style.setProperty("--unit", `${page.hudUnit}px`);
  };
  fit();
  new ResizeObserver(fit).observe(picture);
  // A move to another display changes the scale alone.
  addEventListener("resize", fit);
}

/** @param {"gpu" | "cpu"} renderer */
export function showRenderer(renderer) {
  if (label.textContent !== RENDERER_NAMES[renderer]) {
    label.textContent = RENDERER_NAMES[renderer];
    gpuCanvas.hidden = renderer !== "gpu";
    cpuCanvas.hidden = renderer !== "cpu";
  }
}

/**
 * @param {string} reason Why the CPU draws.
 * @returns {undefined}
 */
export function explainRenderer(reason) {
  label.title = reason;
}

/**
 * @param {WebAssembly.Memory} memory
 * @param {number} address
 * @param {number} width
 * @param {number} height
 */
export function showPixels(memory, address, width, height) {
  if (cpuCanvas.width !== width || cpuCanvas.height !== height) {
    cpuCanvas.width = width;
    cpuCanvas.height = height;
  }
  const bytes = new Uint8ClampedArray(memory.buffer, address, 4 * width * height);
  cpuCanvas.getContext("2d", { alpha: false })?.putImageData(new ImageData(bytes, width, height), 0, 0);
}

export function toggleFullScreen() {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : stage.parentElement?.requestFullscreen();
  // It is refused without a gesture, and then nothing changes.
  change?.catch(() => {});
}
