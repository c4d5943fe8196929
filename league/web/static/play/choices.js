// Lets the player choose a legal move by tapping. It works for any game: each offer from the server
// lists the cards to pick up, the buttons to tap, and the move that these make.

let offers = [];
let source = "";
let picked = []; // Each is a card's name and which copy of it, since a hand may hold two alike.
let taps = [];

// A half-made choice survives a redraw, so long as the offers are the same.
export function load(json) {
  if (json !== source) [picked, taps] = [[], []];
  source = json;
  offers = JSON.parse(json);
  draw();
}

export function clear() {
  [picked, taps] = [[], []];
  draw();
}

// A card joins those already picked up if some move takes them all, and otherwise replaces them.
export function pickUp(button) {
  const card = identify(button);
  const others = picked.filter((each) => !same(each, card));
  if (others.length < picked.length) picked = others;
  else if (offers.some((offer) => takes(offer, [...picked, card]))) picked.push(card);
  else picked = picked.length > 1 && offers.some((offer) => takes(offer, [...picked.slice(0, -1), card])) ? [...picked.slice(0, -1), card] : [card];
  taps = [];
  draw();
}

export function back() {
  if (taps.pop() === undefined) picked = [];
  draw();
}

// Returns the move once the taps so far match only one offer. Until then, shows the next buttons.
export function tap(label) {
  taps.push(label);
  const left = matching();
  if (left.length > 1) {
    while (options().length === 1) taps.push(options()[0][0]);
    draw();
    return undefined;
  }
  taps.pop();
  return left[0]?.move;
}

const cards = () => [...document.querySelectorAll("[data-card]:enabled")];
const same = (one, other) => one.name === other.name && one.copy === other.copy;

function identify(button) {
  const name = button.dataset.card;
  return { name, copy: cards().filter((each) => each.dataset.card === name).indexOf(button) };
}

function takes(offer, some) {
  const left = [...offer.cards];
  return some.every(({ name }) => left.includes(name) && left.splice(left.indexOf(name), 1));
}

function matching() {
  return offers.filter((offer) => offer.cards.length === picked.length && takes(offer, picked) && taps.every((label, n) => offer.taps[n]?.[0] === label));
}

function options() {
  const next = matching().map((offer) => offer.taps[taps.length]).filter(Boolean);
  return [...new Map(next)];
}

function hint() {
  const short = offers.filter((offer) => takes(offer, picked)).map((offer) => offer.cards.length - picked.length);
  const fewest = Math.min(...short);
  return short.length && fewest + picked.length > 1 ? `Pick ${fewest}${picked.length ? " more" : " cards"}.` : "";
}

function draw() {
  const box = document.getElementById("moves");
  if (!box) return;
  for (const each of cards()) each.setAttribute("aria-pressed", picked.some((card) => same(card, identify(each))));
  const shown = options();
  // Passing, or ending a turn, is never the highlighted button while there is a card to play.
  const leads = !taps.length && (picked.length || (shown.length === 1 && offers.length === 1));
  const question = shown.length ? shown[0][1] : hint();
  const wanted = shown.map(([label], n) => button(label, leads && n === 0 ? "primary" : ""));
  if (question) wanted.unshift(Object.assign(document.createElement("p"), { className: "question", role: "status", textContent: question }));
  if (picked.length || taps.length) wanted.push(button("Back", "back"));
  // Buttons that stay the same are left alone, so that neither the focus nor a tap is lost.
  const words = (parts) => parts.map((part) => part.className + part.textContent).join("\n");
  if (words(wanted) !== words([...box.children])) box.replaceChildren(...wanted);
}

function button(label, kind) {
  const made = Object.assign(document.createElement("button"), { type: "button", className: kind, textContent: label });
  if (kind !== "back") made.dataset.tap = label;
  return made;
}
