// Sends an action again and again until the server answers. Every action is safe to send twice.

const PATIENCE_MS = 6000;
const PAUSES_MS = [300, 700, 1000, 1000, 2000];
const GIVE_UP_MS = 120_000;
const TRY_LATER = [408, 429]; // A proxy's answers for a slow connection or a busy server.

const notice = document.getElementById("sending");

function tell(words) {
  notice.textContent = words;
  notice.hidden = !words;
}

// Makes one request. The time-out also covers a response that stalls half-way through.
export async function ask(address, options = {}) {
  const headers = { Accept: "application/json", ...options.headers };
  const response = await fetch(address, { ...options, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.status >= 500 || TRY_LATER.includes(response.status)) throw new Error(response.statusText);
  const frame = response.headers.get("Content-Type") === "application/json" ? await response.json() : null;
  return { status: response.status, frame };
}

// Returns nothing if no answer ever came.
export async function post(address, fields, headers) {
  const began = performance.now();
  try {
    for (let attempt = 0; performance.now() - began < GIVE_UP_MS; attempt++) {
      try {
        return await ask(address, { method: "POST", body: new URLSearchParams(fields), headers });
      } catch (error) {
        tell(`${error.name === "TimeoutError" ? "The server has not answered" : "That has not got through yet"}. Sending it again…`);
        await new Promise((resolve) => setTimeout(resolve, PAUSES_MS[attempt] ?? PAUSES_MS.at(-1)));
      }
    }
    return undefined;
  } finally {
    tell("");
  }
}
