// Holds one event stream for all of a browser's tabs, since a browser allows only six connections
// to a host. It runs as a shared worker. Where there are none, line.js runs it in each tab.

const GATHER_MS = 30;
const REDIAL_MS = 1000;
const SILENCE_MS = 40_000;
const MOST_TOPICS = 50;

const listeners = new Map(); // Each tab's port and its topic, the most recent last.
let address;
let stream;
let timer;

export function connect(port) {
  port.onmessage = ({ data }) => {
    listeners.delete(port);
    if (data.topic) listeners.set(port, data.topic);
    address = data.address;
    // Reconnect: a new stream starts with the whole state of each topic, which the new tab needs.
    dialIn(GATHER_MS);
  };
}

function dialIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(dial, milliseconds);
}

function dial() {
  stream?.close();
  const topics = [...new Set([...listeners.values()].reverse())].slice(0, MOST_TOPICS);
  if (!topics.length) return;
  stream = new EventSource(`${address}?${new URLSearchParams(topics.map((topic) => ["follow", topic]))}`);
  // A phone that has slept does not notice that its stream is dead, so reconnect after a silence.
  dialIn(SILENCE_MS);
  stream.onmessage = ({ data }) => {
    dialIn(SILENCE_MS);
    const message = JSON.parse(data);
    for (const [port, topic] of listeners) if (topic === message.topic) port.postMessage(message);
  };
  stream.onerror = () => {
    stream.close();
    dialIn(REDIAL_MS);
    for (const port of listeners.keys()) port.postMessage({ dropped: true });
  };
}

globalThis.onconnect = ({ ports }) => connect(ports[0]);
