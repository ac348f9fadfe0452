// Plays the music. Pieces of it are queued seconds ahead, so a slow frame leaves no gap. The fades
// are gains after that queue, so they are not late.

import { runningMix, SAMPLE_RATE } from "./sound.js";

/** @typedef {import("./cub3d.js").ThemeStream} ThemeStream */

/** In seconds: how much is queued. It starts short, so that no frame has to make it all at once. */
const FIRST_LEAD = 1;
const FULL_LEAD = 3;
/** In seconds: time enough to queue a piece before it is due. */
const HEAD_START = 0.1;
/** In seconds: the fade when the tab is hidden or shown. */
const HUSH = 0.2;
const TOP_UP_MILLISECONDS = 50;
/** The calm layer's left and right, then the fight layer's. */
const CHANNELS = 4;
/** A fade is exponential. After so many time constants it is within 2% of its goal. */
const TIME_CONSTANTS = 4;

/** What the game has asked for. It may ask before the browser allows sound. */
const wanted = {
  /** @type {ThemeStream | undefined} */
  stream: undefined,
  themeFade: 0,
  fight: 0,
  loudness: 0,
};
/** @type {Faders | undefined} */
let faders;
/** @type {Deck | undefined} */
let deck;
/** @type {number | undefined} */
let timer;

/**
 * @param {GainNode} node
 * @param {number} gain
 * @param {number} seconds
 */
function fade(node, gain, seconds) {
  node.gain.setTargetAtTime(gain, node.context.currentTime, seconds / TIME_CONSTANTS);
}

function audibleLoudness() {
  return document.hidden ? 0 : wanted.loudness;
}

/** Mixes the four channels of every deck down to two. */
class Faders {
  /** @param {AudioNode} mix */
  constructor(mix) {
    const context = mix.context;
    this.input = new ChannelSplitterNode(context, { numberOfOutputs: CHANNELS });
    this.fight = new GainNode(context, { gain: wanted.fight });
    this.loudness = new GainNode(context, { gain: audibleLoudness() });
    this.#pairFrom(0).connect(this.loudness);
    this.#pairFrom(2).connect(this.fight).connect(this.loudness);
    this.loudness.connect(mix);
  }

  /** @param {number} left The first of two channels. */
  #pairFrom(left) {
    const pair = new ChannelMergerNode(this.input.context, { numberOfInputs: 2 });
    this.input.connect(pair, left, 0);
    this.input.connect(pair, left + 1, 1);
    return pair;
  }
}

/** One theme, from when it fades in until it has faded out. */
class Deck {
  /** In frames of the context's clock: where the queue last started from, and where it ends. */
  #start = 0;
  #end = 0;

  /**
   * @param {ThemeStream} stream
   * @param {AudioNode} output
   */
  constructor(stream, output) {
    this.stream = stream;
    this.context = output.context;
    this.presence = new GainNode(this.context, { gain: 0 });
    this.presence.connect(output);
  }

  topUp() {
    const now = this.context.currentTime * SAMPLE_RATE;
    if (this.#end <= now) {
      this.#restart(Math.ceil(now + HEAD_START * SAMPLE_RATE));
    }
    const lead = Math.min(FIRST_LEAD * SAMPLE_RATE + now - this.#start, FULL_LEAD * SAMPLE_RATE);
    while (this.#end < now + lead) {
      this.#queuePiece();
    }
  }

  /** @param {number} seconds */
  leave(seconds) {
    const now = this.context.currentTime;
    // A fade in that has yet to begin would undo an earlier fade out.
    const from = Math.max(now, this.#start / SAMPLE_RATE);
    this.presence.gain.setTargetAtTime(0, from, seconds / TIME_CONSTANTS);
    // By then it is 70 dB down.
    const silence = from + 2 * seconds;
    while (this.#end > now * SAMPLE_RATE && this.#end < silence * SAMPLE_RATE) {
      this.#queuePiece();
    }
    setTimeout(() => this.presence.disconnect(), 1000 * (silence - now));
  }

  /**
   * The queue is empty, and may have stopped in the middle of a note, so it fades in.
   * @param {number} frame
   */
  #restart(frame) {
    this.#start = frame;
    this.#end = frame;
    this.presence.gain.setValueAtTime(0, this.context.currentTime);
    this.presence.gain.setTargetAtTime(1, frame / SAMPLE_RATE, wanted.themeFade / TIME_CONSTANTS);
  }

  #queuePiece() {
    const samples = this.stream.nextPiece();
    const length = samples.length / CHANNELS;
    const buffer = new AudioBuffer({ length, numberOfChannels: CHANNELS, sampleRate: SAMPLE_RATE });
    for (let channel = 0; channel < CHANNELS; channel++) {
      buffer.copyToChannel(samples.subarray(channel * length, (channel + 1) * length), channel);
    }
    const piece = new AudioBufferSourceNode(this.context, { buffer });
    piece.connect(this.presence);
    piece.start(this.#end / SAMPLE_RATE);
    this.#end += length;
  }
}

function topUp() {
  const mix = runningMix();
  if (mix && wanted.stream) {
    faders ??= new Faders(mix);
    deck ??= new Deck(wanted.stream, faders.input);
    deck.topUp();
  }
}

/** The timer runs only while there is something to hear. */
function followWishes() {
  if (wanted.stream && audibleLoudness() > 0) {
    timer ??= setInterval(topUp, TOP_UP_MILLISECONDS);
  } else {
    clearInterval(timer);
    timer = undefined;
  }
}

/**
 * @param {ThemeStream | undefined} stream
 * @param {number} seconds
 */
export function changeTheme(stream, seconds) {
  deck?.leave(seconds);
  deck = undefined;
  wanted.stream?.free();
  wanted.stream = stream;
  wanted.themeFade = seconds;
  followWishes();
}

/**
 * @param {number} gain
 * @param {number} seconds
 */
export function fadeFight(gain, seconds) {
  wanted.fight = gain;
  if (faders) {
    fade(faders.fight, gain, seconds);
  }
}

/**
 * @param {number} gain
 * @param {number} seconds
 */
export function fadeMusic(gain, seconds) {
  wanted.loudness = gain;
  if (faders) {
    fade(faders.loudness, audibleLoudness(), seconds);
  }
  followWishes();
}

document.addEventListener("visibilitychange", () => fadeMusic(wanted.loudness, HUSH));
