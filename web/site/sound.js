// Plays the samples that the game synthesises.

/** @type {Map<string, AudioBuffer>} */
const sounds = new Map();
/** @type {AudioNode | undefined} */
let mix;

/** The game's own. At any other rate each piece of the music would be resampled alone, and click. */
export const SAMPLE_RATE = 48000;

/** Where all sound goes, once the browser lets it play. */
export function runningMix() {
  return mix?.context.state === "running" ? mix : undefined;
}

/** Call it on each gesture: a browser allows sound only after one. */
export function wakeSound() {
  if (!mix) {
    // Or an iPhone's mute switch would silence the game.
    /** @type {Navigator & { audioSession?: { type: string } }} */
    const browser = navigator;
    if (browser.audioSession) {
      browser.audioSession.type = "playback";
    }
    const context = new AudioContext({ sampleRate: SAMPLE_RATE });
    // Keeps a crowded fight from clipping.
    mix = new DynamicsCompressorNode(context, { threshold: -9, ratio: 6 });
    mix.connect(context.destination);
  }
  if (mix.context instanceof AudioContext && mix.context.state !== "running") {
    void mix.context.resume();
  }
}

/**
 * @param {string} name
 * @param {Float32Array<ArrayBuffer>} samples
 * @param {number} sampleRate
 */
export function learnSound(name, samples, sampleRate) {
  const buffer = new AudioBuffer({ length: Math.max(samples.length, 1), sampleRate });
  buffer.copyToChannel(samples, 0);
  sounds.set(name, buffer);
}

/**
 * @param {string} name
 * @param {number} gain
 * @param {number} pan From -1, left, to 1.
 */
export function playSound(name, gain, pan) {
  if (mix?.context.state !== "running") {
    return;
  }
  const context = mix.context;
  const voice = new AudioBufferSourceNode(context, { buffer: sounds.get(name) });
  voice.connect(new GainNode(context, { gain })).connect(new StereoPannerNode(context, { pan })).connect(mix);
  voice.start();
}
