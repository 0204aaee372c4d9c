// Playing the voices that Python says are on.

/** @typedef {[file: string, loops: boolean, volume: number, pitch: number, pan: number, isPaused: boolean]} State */
/** @typedef {{source: AudioBufferSourceNode, sides: GainNode[]}} Voice */

const GLIDE = 0.008; // In seconds. A sudden change of volume would click.

export class Sound {
  /** @param {(number: number) => void} onEnded */
  constructor(onEnded) {
    this.onEnded = onEnded;
    /** @type {AudioContext | undefined} */
    this.context = undefined;
    /** @type {Map<string, AudioBuffer | null>} null for a file that won't decode */
    this.buffers = new Map();
    /** @type {Map<string, Voice>} */
    this.voices = new Map();
    /** @type {Record<string, State>} */
    this.wanted = {};
  }

  /** Browsers allow sound only after a key or a click. @param {boolean} isOn */
  allow(isOn) {
    this.context?.[isOn ? "resume" : "suspend"]();
  }

  /** @param {string} file @param {Uint8Array<ArrayBuffer>} data */
  async add(file, data) {
    this.context ??= new AudioContext();
    const buffer = await this.context.decodeAudioData(data.buffer).catch((error) => {
      console.error(`Can't play ${file}: ${error}`);
      return null;
    });
    this.buffers.set(file, buffer);
    this.follow(this.wanted);
  }

  /** @param {Record<string, State>} wanted */
  follow(wanted) {
    this.wanted = wanted;
    for (const [number, { source }] of this.voices) {
      if (!(number in wanted)) {
        source.stop();
        this.voices.delete(number);
      }
    }
    for (const [number, [file, loops, volume, pitch, pan, isPaused]] of Object.entries(wanted)) {
      const [buffer, old] = [this.buffers.get(file), this.voices.get(number)];
      if (buffer === undefined) continue;
      // Or else all the effects from before the first click would sound at once.
      const isTooEarly = !old && !loops && navigator.userActivation?.hasBeenActive === false;
      if (!buffer || isTooEarly) {
        this.onEnded(Number(number));
        continue;
      }
      const { source, sides } = old ?? this.start(number, buffer, loops);
      source.playbackRate.value = isPaused ? 0 : pitch;
      sides.forEach(({ gain }, side) => {
        const level = isPaused ? 0 : volume * Math.min(1, side ? 1 + pan : 1 - pan);
        if (old) gain.setTargetAtTime(level, source.context.currentTime, GLIDE);
        else gain.value = level;
      });
    }
  }

  /** @param {string} number @param {AudioBuffer} buffer @param {boolean} loop */
  start(number, buffer, loop) {
    const context = /** @type {AudioContext} */ (this.context);
    const source = new AudioBufferSourceNode(context, { buffer, loop });
    const stereo = source.connect(new GainNode(context, { channelCount: 2, channelCountMode: "explicit" }));
    const [splitter, merger] = [stereo.connect(context.createChannelSplitter(2)), context.createChannelMerger(2)];
    const sides = [0, 1].map((side) => /** @type {GainNode} */ (splitter.connect(context.createGain(), side)));
    sides.forEach((each, side) => each.connect(merger, 0, side));
    merger.connect(context.destination);
    source.onended = () => {
      merger.disconnect();
      this.onEnded(Number(number));
    };
    source.start();
    this.voices.set(number, { source, sides });
    return { source, sides };
  }
}
