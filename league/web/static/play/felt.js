// Updates the drawing of a table, and animates what has changed. It works for any game: the server
// sends a cue with each event, and puts `data-lies` on each card that lies face up in the middle.

import { play } from "./sounds.js";
import { Idiomorph } from "./vendor/idiomorph/idiomorph-0.8.0.js";

const FLIGHT_MS = 380;
const BUBBLE_MS = 1500;
const BANNER_MS = 1700;
const MOST_CUES = 8;
const MOST_FLYING = 5;
const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const moves = () => !stillness.matches && !document.hidden;
let bannerFreeAt = 0;

// A patch must keep what the person has opened or typed, and the buttons that choices.js made.
const KEEP = {
  beforeNodeMorphed: (old) => !old.matches?.("[data-keep][open]"),
  beforeNodeRemoved: (old) => old.parentNode?.id !== "moves",
  beforeAttributeUpdated: (name, node) => !(name === "hidden" && node.matches(".scorecard")),
};

export function patch(parts, cues = []) {
  const before = new Map(all(".seat, [data-card], [data-lies]").filter((each) => each.id).map((each) => [each.id, centre(each)]));
  const held = new Map(all("[data-card]").map((each) => [each.dataset.card, centre(each)]));
  for (const [name, html] of Object.entries(parts)) {
    Idiomorph.morph(document.querySelector(`[data-part="${name}"]`), html, { morphStyle: "innerHTML", callbacks: KEEP });
  }
  if (document.hidden) return;
  const arrived = all("[data-lies]").filter((each) => !before.has(each.id));
  let delay = 0;
  for (const cue of cues.slice(-MOST_CUES)) delay += act(cue, delay, arrived, held);
  if (moves()) settle(before);
}

// Slides seats and cards to their new positions, and fades in newly dealt cards.
function settle(before) {
  let dealt = 0;
  for (const each of all(".seat, [data-card]")) {
    if (before.has(each.id)) arrive(each, before.get(each.id), { duration: each.matches(".seat") ? 600 : 200 });
    else if (each.id && !each.matches(".seat")) each.animate({ opacity: [0, 1], transform: ["translateY(-2.5rem)", "none"] }, { duration: 260, delay: 35 * dealt++, easing: EASING, fill: "backwards" });
  }
}

// Returns how long the next cue should wait.
function act({ source, target, cards, says, banner, bad_news: badNews }, delay, arrived, held) {
  if (says) setTimeout(() => say(source, says), delay);
  if (banner) proclaim(banner, badNews, delay + (cards ? FLIGHT_MS : 0));
  if (!cards || !place(source) || !place(target)) return 0;
  play("card", delay + FLIGHT_MS / 2);
  if (!moves()) return 0;
  const [from, to] = [centre(place(source)), centre(place(target))];
  if (target === "middle" && arrived.length) {
    const own = byId(`seat-${source}`).matches(".you");
    arrived.splice(0).forEach((card, n) => {
      const start = own && held.get(card.dataset.lies);
      arrive(card, start || from, { duration: FLIGHT_MS, delay: delay + 40 * n }, start ? "" : "scale(0.35) rotate(-25deg)");
    });
    return FLIGHT_MS + 150;
  }
  const won = source === "middle" ? all(".taken [data-lies]") : [];
  if (won.length) {
    for (const card of won) fly(card.cloneNode(true), centre(card), to, delay + 350);
    return FLIGHT_MS + 350;
  }
  for (let n = 0; n < Math.min(cards, MOST_FLYING); n++) fly(make("back-of-card"), from, to, delay + 90 * n);
  return FLIGHT_MS / 2;
}

function place(where) {
  return document.querySelector(where === "middle" ? ".middle .pile" : `#seat-${where} .avatar`) ?? (where === "middle" ? document.querySelector(".middle") : null);
}

// An element's centre, measured from the felt's corner, so that scrolling does not change it.
function centre(element) {
  const [box, felt] = [element, byId("felt")].map((each) => each.getBoundingClientRect());
  return { x: box.left + box.width / 2 - felt.left, y: box.top + box.height / 2 - felt.top };
}

function arrive(element, from, timing, small = "") {
  const to = centre(element);
  if (Math.hypot(from.x - to.x, from.y - to.y) < 12) return;
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) ${small}`;
  element.animate({ transform: [start, "none"] }, { easing: EASING, fill: "backwards", ...timing });
}

function fly(card, from, to, delay) {
  for (const name of ["id", "data-lies"]) card.removeAttribute(name);
  card.style.opacity = 0;
  byId("effects").append(card);
  const at = ({ x, y }) => `translate(${x}px, ${y}px) translate(-50%, -50%)`;
  const frames = { transform: [at(from), `${at(to)} scale(0.4) rotate(20deg)`], opacity: [1, 1, 1, 0.3] };
  card.animate(frames, { duration: FLIGHT_MS + 120, delay, easing: "ease-in-out" }).onfinish = () => card.remove();
}

function make(className, textContent = "") {
  return Object.assign(document.createElement("div"), { className, textContent });
}

function show(element, milliseconds) {
  byId("effects").append(element);
  setTimeout(() => element.remove(), milliseconds);
}

export function say(seat, words, kind = "") {
  if (!place(seat)) return;
  byId(`bubble-${seat}`)?.remove();
  const bubble = Object.assign(make(`bubble ${kind}`, words), { id: `bubble-${seat}` });
  show(bubble, kind ? 2 * BUBBLE_MS : BUBBLE_MS);
  const { x, y } = centre(place(seat));
  bubble.style.left = `${Math.max(2, Math.min(x + 8, byId("felt").clientWidth - bubble.offsetWidth - 2))}px`;
  bubble.style.top = `${Math.max(2, y - bubble.offsetHeight)}px`;
}

// Banners queue, unless that would leave them far behind the play.
function proclaim(words, badNews, delay) {
  const wait = Math.max(delay, bannerFreeAt - performance.now());
  if (wait > 2 * BANNER_MS) return;
  bannerFreeAt = performance.now() + wait + BANNER_MS;
  setTimeout(() => {
    show(make(badNews ? "banner bad-news" : "banner", words), BANNER_MS);
    play(badNews ? "bad" : "good");
  }, wait);
}

export function celebrate() {
  play("win", 900);
  if (!moves()) return;
  for (let n = 0; n < 70; n++) {
    const scrap = document.body.appendChild(make("confetti"));
    const x = Math.random() * 96;
    scrap.style.background = ["#ffd84d", "#93bbff", "#ff9c92", "#79d3a0"][n % 4];
    const fall = [`translate(${x}vw, 0)`, `translate(${Math.abs(x - Math.random() * 15)}vw, 105vh) rotate3d(1, ${Math.random()}, 0.4, ${3 + Math.random() * 4}turn)`];
    scrap.animate({ transform: fall }, { duration: 2200 + Math.random() * 1500, delay: 900 + Math.random() * 900, easing: "ease-in" }).onfinish = () => scrap.remove();
  }
}
