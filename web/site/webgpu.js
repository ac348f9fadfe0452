// Opening WebGPU, and saying why not.

import { Gpu } from "./cub3d.js";
import { messageOf } from "./dom.js";
import { say } from "./notice.js";
import { explainRenderer, gpuCanvas } from "./picture.js";

/**
 * wgpu asks for every limit that it knows, and a browser refuses one that it has not heard of. Chrome
 * before 146, Firefox before 151 and Safari before 27 lack four.
 */
function askOnlyForKnownLimits() {
  const request = GPUAdapter.prototype.requestDevice;
  GPUAdapter.prototype.requestDevice = function (descriptor) {
    const known = Object.entries(descriptor?.requiredLimits ?? {}).filter(([name]) => name in this.limits);
    return request.call(this, { ...descriptor, requiredLimits: Object.fromEntries(known) });
  };
}

/** Resolves to nothing where the CPU has to draw. */
export async function openGpu() {
  if (new URLSearchParams(location.search).get("renderer") === "cpu") {
    return explainRenderer("The address asks for it.");
  }
  if (!(await navigator.gpu?.requestAdapter().catch(() => null))) {
    return explainRenderer("This browser offers no WebGPU.");
  }
  askOnlyForKnownLimits();
  try {
    return await Gpu.open(gpuCanvas);
  } catch (error) {
    console.warn(error);
    // What follows the first line is advice for the program in a window.
    const reason = `WebGPU is not used here: ${messageOf(error).split("\n")[0]}. The CPU draws instead.`;
    say(reason);
    return explainRenderer(reason);
  }
}
