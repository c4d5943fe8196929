// Turns the legal moves into taps. It knows no game: an offer is a card, some labels and a move.

let offers = [];
let source = "";
let card = "";
let taps = [];

// A half-made choice survives a redraw, so long as the question is the same.
export function load(json) {
  if (json !== source) clear();
  source = json;
  offers = JSON.parse(json);
  draw();
}

export function clear() {
  card = "";
  taps = [];
  draw();
}

export function pickUp(picked) {
  card = picked === card ? "" : picked;
  taps = [];
  draw();
}

export function back() {
  if (taps.pop() === undefined) card = "";
  draw();
}

// The move, as soon as the taps so far leave only one.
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

function matching() {
  return offers.filter((offer) => offer.card === card && taps.every((label, n) => offer.taps[n]?.[0] === label));
}

function options() {
  const next = matching().map((offer) => offer.taps[taps.length]).filter(Boolean);
  return [...new Map(next)];
}

function draw() {
  const box = document.getElementById("choices");
  if (!box) return;
  for (const each of document.querySelectorAll("[data-card]:enabled")) {
    each.setAttribute("aria-pressed", each.dataset.card === card);
  }
  const shown = options();
  // Passing, or ending a turn, is never the highlighted button while there is a card to play.
  const leads = !taps.length && (card || (shown.length === 1 && offers.length === 1));
  box.replaceChildren(...shown.map(([label], n) => button(label, leads && n === 0 ? "primary" : "")));
  if (shown[0]?.[1]) box.prepend(Object.assign(document.createElement("p"), { className: "question", textContent: shown[0][1] }));
  if (card || taps.length) box.append(button("Back", "back"));
}

function button(label, kind) {
  const made = Object.assign(document.createElement("button"), { type: "button", className: kind, textContent: label });
  made.dataset.key = `tap ${label}`;
  if (kind !== "back") made.dataset.tap = label;
  return made;
}
