// Keeps the table live, and sends the visitor's moves. The server renders the HTML. Each frame that
// it sends holds the parts of the page that have changed, the news and the clocks.

import { offerNotifications, ring, showTurn } from "./alerts.js";
import * as choices from "./choices.js";
import { celebrate, patch, say } from "./felt.js";
import { follow } from "./line.js";
import { ask, post } from "./post.js";
import { play, remembered } from "./sounds.js";

const DOUBLE_TAP_MS = 350;
const STREAM_PATIENCE_MS = 1500;
const FAREWELL_MS = 120_000;
const LOBBY_MS = 30_000;
const PROBLEM_MS = 7000;
const REMARK_MS = 3000;
const LONG_PRESS_MS = 1000;
const CLICK_MS = 60;
const LATE_SECONDS = 10;
const MINUTES = 60;
const HEADLINES = 2;

const byId = (id) => document.getElementById(id);
const [table, offline, problem, announcer, reactions] = ["table", "offline", "problem", "announcer", "reactions"].map(byId);
const live = table.firstElementChild;
const { address, csrf, stream, topic } = table.dataset;

const drawn = {};
let streamed = {};
let clocks = {};
let sending = false;
let calm = true;
let moved = false;
let lifted = Promise.resolve();
let fading;
let hangUp;

const version = () => Number(live.dataset.version);
const question = () => table.querySelector(".yours .prompt > span")?.textContent.replace(/\s+/g, " ").trim();
const line = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

// Drawing

function draw(frame) {
  if (frame.version < version()) return;
  const before = { question: question(), status: live.dataset.status, focus: table.contains(document.activeElement) };
  const news = frame.news.filter((each) => each.version > version());
  const changed = Object.fromEntries(Object.entries(frame.parts).filter(([name, html]) => html !== drawn[name]));
  Object.assign(drawn, changed);
  Object.assign(live.dataset, { version: frame.version, status: frame.status });
  live.toggleAttribute("data-lobby", frame.lobby);
  patch(changed, news.map((each) => each.cue).filter(Boolean));
  setClocks(frame.clocks);
  settle();
  record(news);
  if (question() && question() !== before.question) announce(question());
  // Do not alert somebody who has just moved and is asked to move again at once.
  if (question() && !before.question && !moved) ring(question());
  if (news.length) moved = false;
  if (frame.status !== before.status) finish();
  if (before.focus) rescueFocus();
}

function settle() {
  choices.load(byId("moves")?.dataset.offers ?? "[]");
  showTurn(Boolean(question()));
  if (live.dataset.status === "playing") reactions.hidden = !byId("moves");
  const scorecard = table.querySelector(".scorecard");
  if (scorecard) scorecard.hidden = isDismissed(scorecard);
  hold();
  tick();
}

// The stream stays open a little longer, so that the players can still send reactions.
function finish() {
  if (table.querySelector("[data-won]")) celebrate();
  setTimeout(() => {
    hangUp();
    reactions.hidden = true;
  }, FAREWELL_MS);
}

function record(news) {
  const [minutes, lately] = [byId("minutes"), byId("lately")];
  for (const { version: at, text, routine } of news) {
    minutes.prepend(line("li", text));
    minutes.firstChild.dataset.event = at;
    if (!routine) lately.prepend(line("p", text));
    announce(text);
  }
  while (minutes.children.length > MINUTES) minutes.lastElementChild.remove();
  while (lately.children.length > HEADLINES) lately.lastElementChild.remove();
}

function announce(text) {
  announcer.append(line("p", text));
  while (announcer.children.length > 30) announcer.firstChild.remove();
}

function complain(words) {
  problem.textContent = words;
  problem.hidden = !words;
  clearTimeout(fading);
  fading = setTimeout(() => (problem.hidden = true), PROBLEM_MS);
}

function focusPrompt() {
  byId("prompt")?.focus({ preventScroll: true });
}

// The card or button that had the focus may have gone. From the prompt, Tab leads to the hand.
function rescueFocus() {
  if (document.activeElement === document.body || document.activeElement.disabled) focusPrompt();
}

// The scorecards that were recently dismissed in this browser.
const dismissed = () => (remembered("dismissed") ?? "").split(" ");
const nameOf = (scorecard) => `${topic}/${scorecard.dataset.hand}`;
const isDismissed = (scorecard) => scorecard.dismissed === nameOf(scorecard) || dismissed().includes(nameOf(scorecard));

function dismiss(scorecard) {
  Object.assign(scorecard, { dismissed: nameOf(scorecard), hidden: true });
  remembered("dismissed", [...dismissed().slice(-50), nameOf(scorecard)].join(" "));
  focusPrompt();
}

// Clocks

function setClocks(left) {
  const now = performance.now();
  const set = ([seat, milliseconds]) => {
    const running = clocks[seat] && Math.abs(clocks[seat].ends - now - milliseconds) < 1000;
    return [seat, running ? clocks[seat] : { ends: now + milliseconds, whole: milliseconds }];
  };
  clocks = Object.fromEntries(Object.entries(left).map(set));
}

function tick() {
  for (const face of table.querySelectorAll("[data-clock]")) {
    const clock = clocks[face.dataset.clock];
    const left = clock ? Math.max(0, clock.ends - performance.now()) : 0;
    const seconds = Math.ceil(left / 1000);
    face.textContent = clock ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : "";
    face.classList.toggle("late", seconds <= LATE_SECONDS);
    face.closest(".seat")?.style.setProperty("--left", clock ? left / clock.whole : 1);
    if (clock && !clock.warned && seconds === LATE_SECONDS / 2 && face.closest(".yours")) {
      clock.warned = true;
      play("hurry");
    }
  }
}

// Listening

async function hear(message) {
  if (message.dropped) return refresh();
  // Signed out, or no longer in the league: the page itself will say so.
  if (message.gone) return location.reload();
  offline.hidden = true;
  if (message.reaction) return react(message.reaction);
  streamed = { ...streamed, ...message.parts };
  const frame = { ...message, parts: streamed };
  await lifted;
  draw(frame);
}

function react({ seat, says }) {
  const words = `${table.querySelector(`#seat-${seat} .name`)?.textContent ?? "Somebody"}: ${says}`;
  play("remark");
  announce(words);
  if (!table.querySelector(".lobby, .scorecard:not([hidden])")) return say(seat, says, "reaction");
  // The lobby or a scorecard may hide the seat, so show a notice in place of a speech bubble.
  const remark = Object.assign(line("p", words), { className: "notice remark", ariaHidden: "true" });
  problem.after(remark);
  setTimeout(() => remark.remove(), REMARK_MS);
}

async function refresh() {
  try {
    const { status, frame } = await ask(`${address}live/`);
    if (status === 404) return location.reload();
    await lifted;
    draw(frame);
    offline.hidden = true;
  } catch {
    offline.hidden = false;
  }
}

// Acting

async function send(action, fields, extra = {}) {
  const answer = await post(action, { version: version(), ...fields }, { "X-CSRFToken": csrf, "X-Live": "1", ...extra });
  if (!answer) complain("That could not be sent. Check your connection, and try again.");
  else if (answer.frame) {
    draw(answer.frame);
    complain(answer.frame.problem);
  } else if (answer.status !== 204) location.reload();
  return answer?.status < 300;
}

async function submit(action, fields, extra) {
  complain("");
  sending = true;
  hold();
  const done = await send(action, fields, extra);
  sending = false;
  hold();
  rescueFocus();
  return done;
}

async function move(chosen) {
  const before = version();
  moved = true;
  const done = await submit(`${address}move/`, { move: JSON.stringify(chosen) }, { Prefer: "return=minimal" });
  if (!done) moved = false;
  if (!done || version() !== before) return;
  choices.load("[]");
  rescueFocus();
  // The stream brings the result, unless something between here and the server is holding it up.
  setTimeout(() => version() === before && refresh(), STREAM_PATIENCE_MS);
}

// The second half of a double tap must not land on whichever button has appeared under it.
function accept() {
  if (sending || !calm) return false;
  calm = false;
  setTimeout(() => {
    calm = true;
    hold();
  }, DOUBLE_TAP_MS);
  return true;
}

function hold() {
  for (const button of table.querySelectorAll("form button, #moves button")) button.setAttribute("aria-disabled", sending || !calm);
}

function offerNext() {
  hold();
  // On a short screen the buttons may begin below the fold.
  table.querySelector(".tray").scrollIntoView({ block: "nearest" });
  table.querySelector("[data-tap]")?.focus({ preventScroll: true });
  rescueFocus();
}

// A button that is redrawn under a finger loses the tap, so updates wait for the finger to lift.
table.addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("button")) return;
  lifted = new Promise((resolve) => {
    setTimeout(resolve, LONG_PRESS_MS);
    document.addEventListener("pointerup", () => setTimeout(resolve, CLICK_MS), { once: true });
  });
});

table.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.card) {
    choices.pickUp(button);
    if (button.ariaPressed === "true") offerNext();
    else hold();
  } else if (button?.matches(".back")) {
    choices.back();
    offerNext();
  } else if (button?.matches("[data-dismiss]")) {
    dismiss(button.closest(".scorecard"));
  } else if (button?.dataset.tap && accept()) {
    const chosen = choices.tap(button.dataset.tap);
    if (chosen) move(chosen);
    else offerNext();
  }
});

table.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if ("leaves" in form.dataset) return form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "csrfmiddlewaretoken", value: csrf }));
  event.preventDefault();
  if (!accept() || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  const fields = { ...Object.fromEntries(new FormData(form)), ...(submitter?.name && { [submitter.name]: submitter.value }) };
  const folded = form.closest("details");
  if ((await submit(form.action, fields)) && folded) {
    // Updates skipped this form while it was open, so bring it up to date now.
    folded.open = false;
    patch({ lobby: drawn.lobby });
  }
});

reactions.addEventListener("click", ({ target }) => {
  if (!target.dataset.reaction) return;
  reactions.open = false;
  reactions.firstElementChild.focus();
  send(`${address}react/`, { reaction: target.dataset.reaction }, { Prefer: "return=minimal" });
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  const scorecard = table.querySelector(".scorecard:not([hidden])");
  if (reactions.open) reactions.open = false;
  else if (table.querySelector(".back")) {
    choices.clear();
    hold();
    focusPrompt();
  } else if (scorecard) dismiss(scorecard);
});

// A check-in can lapse without any event, so poll while the table waits for its sitting.
setInterval(() => "lobby" in live.dataset && refresh(), LOBBY_MS);
setInterval(tick, 250);
offerNotifications(complain);
setClocks(JSON.parse(live.dataset.clocks));
settle();
if (live.dataset.status === "playing") hangUp = follow(stream, topic, hear);
