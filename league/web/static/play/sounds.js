// Every sound is a few notes or a puff of noise, made here.

const mute = document.getElementById("mute");
let audio;

// Each note is a pitch in hertz, a start and a length in seconds.
const TUNES = {
  turn: [[659, 0, 0.25], [988, 0.11, 0.45]],
  hurry: [[880, 0, 0.08], [880, 0.16, 0.08]],
  good: [[523, 0, 0.18], [659, 0.08, 0.18], [784, 0.16, 0.35]],
  bad: [[311, 0, 0.22], [233, 0.18, 0.45]],
  remark: [[740, 0, 0.09]],
  win: [[523, 0, 0.2], [659, 0.14, 0.2], [784, 0.28, 0.2], [1047, 0.42, 0.9], [784, 0.42, 0.9], [659, 0.42, 0.9]],
};

// Reads a preference, after storing `value` if it is given. A browser may forbid storage, and that
// must not cause an error.
export function remembered(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch {
    return value ?? null;
  }
}

export function play(name, delay = 0) {
  if (mute.ariaPressed === "true") return;
  wake();
  if (audio?.state !== "running") return;
  const now = audio.currentTime + delay / 1000;
  if (name === "card") return puff(now);
  for (const [frequency, start, length] of TUNES[name]) sound(new OscillatorNode(audio, { type: "triangle", frequency }), now + start, length, 0.16);
}

function puff(at) {
  const buffer = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1), 0);
  sound(new AudioBufferSourceNode(audio, { buffer }), at, 0.08, 0.07);
}

function sound(source, at, length, volume) {
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, at).linearRampToValueAtTime(volume, at + 0.008).exponentialRampToValueAtTime(0.001, at + length);
  source.connect(envelope).connect(audio.destination);
  source.start(at);
  source.stop(at + length);
}

// A browser allows sound only once the person has touched the site.
function wake() {
  if (!window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

const showMute = () => mute.setAttribute("aria-pressed", remembered("mute") === "true");

mute.hidden = false;
mute.addEventListener("click", () => {
  mute.setAttribute("aria-pressed", remembered("mute", String(mute.ariaPressed !== "true")));
  play("remark");
});
for (const touch of ["click", "keydown"]) addEventListener(touch, wake, { once: true });
addEventListener("storage", showMute);
showMute();
