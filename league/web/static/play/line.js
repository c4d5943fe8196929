// Lets a tab listen on the one stream that all of the browser's tabs share.

import { connect } from "./switchboard.js";

// Calls `hear` with each message about the topic, or `{ dropped: true }`. Returns a stop function.
export function follow(address, topic, hear) {
  let port;
  let shared;
  let wanted = true;

  // Without a shared worker, each tab has its own stream, and closes it while the tab is hidden.
  const ask = (present = true) => port.postMessage({ address, topic: wanted && present && (shared || !document.hidden) && topic });

  function use(chosen, isShared) {
    [port, shared] = [chosen, isShared];
    port.onmessage = ({ data }) => wanted && hear(data);
    ask();
  }

  function goItAlone() {
    const { port1, port2 } = new MessageChannel();
    connect(port2);
    use(port1, false);
  }

  try {
    const worker = new SharedWorker(new URL("switchboard.js", import.meta.url), { type: "module" });
    worker.onerror = goItAlone;
    use(worker.port, true);
  } catch {
    goItAlone();
  }
  // A tab that was frozen may have missed something, so it starts afresh when it is looked at.
  document.addEventListener("visibilitychange", () => wanted && !(shared && document.hidden) && ask());
  addEventListener("online", () => wanted && ask());
  addEventListener("pagehide", () => wanted && ask(false));
  addEventListener("pageshow", ({ persisted }) => wanted && persisted && ask());

  return () => {
    if (!wanted) return;
    wanted = false;
    ask();
  };
}
