// The instruments. Each plays into `out`, a node of any audio context, `at` seconds from now.

/** @typedef {{hz: number, at?: number, level?: number}} Note */

const SILENT = 0.0001;

// A struck steel dome: [ratio to the lowest mode, level, seconds to die away].
// The ratios are not whole numbers, and the high modes die first.
const DOME = [
  [1, 0.5, 2.6],
  [2.61, 0.3, 1.4],
  [4.83, 0.14, 0.6],
  [7.52, 0.06, 0.25],
];
// No dome is quite round, so each mode is a close pair, which shimmers.
const TWIN = 1.0024;

/**
 * @param {AudioNode} out
 * @param {number} at
 * @param {number} level
 * @param {number} seconds
 * @param {number} attack
 * @returns {[node: GainNode, start: number]}
 */
function envelope(out, at, level, seconds, attack) {
  const start = out.context.currentTime + at;
  const node = new GainNode(out.context, { gain: 0 });
  node.gain.setValueAtTime(0, start);
  node.gain.linearRampToValueAtTime(level, start + attack);
  node.gain.exponentialRampToValueAtTime(SILENT, start + seconds);
  node.connect(out);
  return [node, start];
}

/**
 * @param {AudioNode} out
 * @param {Note & {level: number, seconds: number, to?: number, type?: OscillatorType, attack?: number}} note
 */
export function tone(out, { hz, to, at = 0, seconds, level, type = "sine", attack = 0.002 }) {
  if (hz >= out.context.sampleRate / 2) return;
  const [node, start] = envelope(out, at, level, seconds, attack);
  const wave = new OscillatorNode(out.context, { type, frequency: hz });
  if (to) wave.frequency.setValueAtTime(hz, start).exponentialRampToValueAtTime(to, start + seconds);
  wave.connect(node);
  wave.start(start);
  wave.stop(start + seconds);
}

/**
 * @param {AudioNode} out
 * @param {Note & {level: number, seconds: number, attack?: number}} note
 */
export function noise(out, { hz, at = 0, seconds, level, attack = 0.0005 }) {
  const { context } = out;
  const [node, start] = envelope(out, at, level, seconds, attack);
  const buffer = context.createBuffer(1, Math.ceil(seconds * context.sampleRate), context.sampleRate);
  buffer.copyToChannel(buffer.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(new BiquadFilterNode(context, { type: "bandpass", frequency: hz })).connect(node);
  source.start(start);
}

/**
 * @param {AudioNode} out
 * @param {Note & {length?: number}} note
 */
export function bell(out, { hz, at = 0, level = 0.5, length = 1 }) {
  for (const [ratio, share, decay] of DOME) {
    const mode = { at, seconds: decay * length, attack: 0.001 };
    tone(out, { ...mode, hz: hz * ratio, level: level * share * 0.7 });
    tone(out, { ...mode, hz: hz * ratio * TWIN, level: level * share * 0.3 });
  }
  noise(out, { hz: 6000, at, seconds: 0.03, level: level * 0.6 }); // The striker.
  tone(out, { hz: 190, to: 110, at, seconds: 0.07, level: level * 0.25 }); // The table under it.
}

/**
 * @param {AudioNode} out
 * @param {Note & {seconds?: number}} note
 */
export function marimba(out, { hz, at = 0, level = 0.3, seconds = 0.7 }) {
  tone(out, { hz, at, seconds, level });
  tone(out, { hz: hz * 4, at, seconds: seconds / 4, level: level / 4 });
}

/**
 * @param {AudioNode} out
 * @param {Note & {seconds: number, to?: number}} note
 */
export function horn(out, { hz, to, at = 0, seconds, level = 0.12 }) {
  const { context } = out;
  const start = context.currentTime + at;
  const breath = new GainNode(context, { gain: 0 });
  breath.gain.setValueAtTime(0, start).linearRampToValueAtTime(level, start + 0.02);
  breath.gain.linearRampToValueAtTime(level * 0.7, start + seconds * 0.8);
  breath.gain.linearRampToValueAtTime(0, start + seconds);
  breath.connect(new BiquadFilterNode(context, { frequency: hz * 5 })).connect(out);
  for (const detune of [-6, 6]) {
    const reed = new OscillatorNode(context, { type: "sawtooth", frequency: hz, detune });
    reed.frequency.setValueAtTime(hz, start).linearRampToValueAtTime(to ?? hz, start + seconds);
    reed.connect(breath);
    reed.start(start);
    reed.stop(start + seconds);
  }
}

/**
 * @param {(out: AudioNode) => void} play
 * @param {number} seconds
 * @param {number} rate
 */
export function recording(play, seconds, rate) {
  const context = new OfflineAudioContext(1, Math.ceil(seconds * rate), rate);
  play(context.destination);
  return context.startRendering();
}

/**
 * What to play into, so that seven rings at once do not distort.
 * @param {BaseAudioContext} context
 */
export function mixer(context) {
  const curve = Float32Array.from({ length: 1025 }, (_, n) => 0.97 * Math.tanh((n / 512 - 1) * 4));
  const input = new GainNode(context, { gain: 1 / 4 });
  input.connect(new WaveShaperNode(context, { curve })).connect(context.destination);
  return input;
}
