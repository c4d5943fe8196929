// Steps through a replay without reloading the page. The server still draws every moment.

import { patch } from "../play/felt.js";

const PACE_MS = 1100;

const byId = (id) => document.getElementById(id);
const [scrub, moment, minutes, autoplay] = ["scrub", "moment", "minutes", "autoplay"].map(byId);
const { source, stops: listed } = byId("replay").dataset;
const stops = listed.split(",").map(Number);
const [first, last] = [Number(scrub.min), Number(scrub.max)];
const drawn = new Map();
let at = Number(moment.dataset.at);
let fetching = false;
let timer = null;

const steps = {
  earlier: () => stops.findLast((stop) => stop < at) ?? first,
  back: () => Math.max(at - 1, first),
  forward: () => Math.min(at + 1, last),
  later: () => stops.find((stop) => stop > at) ?? last,
};

function address(base, version) {
  const url = new URL(base, location);
  url.searchParams.set("at", version);
  return url;
}

async function draw(version) {
  if (!drawn.has(version)) {
    const response = await fetch(address(source + location.search, version));
    if (!response.ok) throw new Error(response.statusText);
    drawn.set(version, await response.text());
  }
  const fresh = new DOMParser().parseFromString(drawn.get(version), "text/html");
  const parts = [...fresh.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part.innerHTML]);
  // Only a single step forward is animated.
  const cue = version === Number(moment.dataset.at) + 1 && JSON.parse(fresh.querySelector("[data-cue]").dataset.cue);
  patch(Object.fromEntries(parts), cue ? [cue] : []);
  moment.dataset.at = version;
  explainMistake();
  byId("spoken").textContent = moment.querySelector(".said").textContent;
  showHandToAct();
}

function explainMistake() {
  const mark = document.querySelector(`.marks [data-at="${moment.dataset.at}"]`);
  if (mark) moment.querySelector(".said").textContent = mark.title;
}

// A phone has room for only some of the open hands, so scroll to that of the seat to move.
function showHandToAct() {
  const [dock, hand] = [".dock", ".open-hands .to-act"].map((part) => moment.querySelector(part));
  if (!hand || dock.querySelector("#hand")) return;
  const [frame, row] = [dock, hand].map((part) => part.getBoundingClientRect());
  dock.scrollTop += Math.max(0, row.bottom - frame.bottom) || Math.min(0, row.top - frame.top - dock.clientTop);
}

// One request at a time. Dragging the slider quickly skips the moments in between.
async function catchUp() {
  if (fetching) return;
  fetching = true;
  try {
    while (Number(moment.dataset.at) !== at) await draw(at);
    byId("trouble").hidden = true;
  } catch {
    pause();
    at = Number(moment.dataset.at);
    pointAt();
    byId("trouble").hidden = false;
  }
  fetching = false;
}

function pointAt() {
  Object.assign(byId("copy"), { textContent: "Copy link" }).dataset.copy = address(location, at);
  scrub.value = at;
  byId("fork-at")?.setAttribute("value", at);
  for (const link of document.querySelectorAll("[data-follows]")) link.href = address(link.href, at);
  for (const link of document.querySelectorAll("[data-step]")) link.href = address(link.href, steps[link.dataset.step]());
  minutes.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const line = minutes.querySelector(`li [data-at="${at}"]`);
  line.setAttribute("aria-current", "step");
  scrub.setAttribute("aria-valuetext", `${at - first + 1} of ${last - first + 1}`);
  minutes.scrollTop = line.offsetTop - minutes.clientHeight / 2;
}

let remembering = null;

function go(version) {
  at = version;
  pointAt();
  catchUp();
  // Browsers limit how often an address may change.
  clearTimeout(remembering);
  remembering = setTimeout(() => history.replaceState(null, "", address(location, at)), 150);
}

function pause() {
  clearInterval(timer);
  timer = null;
  autoplay.textContent = "Play";
}

function playOrPause() {
  if (timer) return pause();
  autoplay.textContent = "Pause";
  timer = setInterval(() => (at < last ? go(at + 1) : pause()), PACE_MS);
  go(at < last ? at + 1 : stops[0]);
}

function jump(event, version) {
  event.preventDefault();
  pause();
  go(version);
}

// At a mistake, "Take it from here" offers the seat that made the mistake.
function offerSeat(seat) {
  const option = document.querySelector(`#fork-seat [value="${seat}"]`);
  if (option) option.selected = true;
}

autoplay.addEventListener("click", playOrPause);
scrub.addEventListener("input", (event) => jump(event, Number(scrub.value)));

byId("replay").addEventListener("click", (event) => {
  const link = event.target.closest("a[data-step], a[data-at]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.dataset.seat) offerSeat(link.dataset.seat);
  jump(event, link.dataset.step ? steps[link.dataset.step]() : Number(link.dataset.at));
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  const keys = event.shiftKey ? { ArrowLeft: "earlier", ArrowRight: "later" } : { ArrowLeft: "back", ArrowRight: "forward" };
  if (keys[event.key]) jump(event, steps[keys[event.key]]());
  else if (event.key.toLowerCase() === "p") playOrPause();
});

for (const part of document.querySelectorAll("[data-needs-script]")) part.hidden = false;
for (const mark of document.querySelectorAll(".marks a")) mark.style.setProperty("--along", (mark.dataset.at - first) / (last - first));
// On a phone the row of seats scrolls sideways.
const eyes = document.querySelector(".eyes [aria-current]");
eyes.parentNode.scrollLeft = eyes.offsetLeft - (eyes.parentNode.clientWidth - eyes.offsetWidth) / 2;
pointAt();
showHandToAct();
explainMistake();
