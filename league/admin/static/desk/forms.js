// Optional improvements to the desk's forms.

import { tapInOrder } from "../web/order.js";

export function enhance(page) {
  tapInOrder(page);
  for (const form of page.querySelectorAll("form.action")) sendOnce(form);
  for (const form of page.querySelectorAll("form.action:has(input[type=file])")) showTimeTaken(form);
  for (const game of page.querySelectorAll("select[name=game]")) showWhatTheGameNeeds(game);
  for (const zone of page.querySelectorAll("[data-from-browser]")) useBrowsersZone(zone);
  for (const ticks of page.querySelectorAll(".ticks")) helpToTick(ticks);
}

// A double click must not give a bonus, or report a ladder's match, twice.
function sendOnce(form) {
  let sent = -Infinity;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sent < 3000) event.preventDefault();
    else sent = event.timeStamp;
  });
  addEventListener("pageshow", () => (sent = -Infinity));
}

// A large file takes many seconds, in which the page would look as if nothing had been sent.
function showTimeTaken(form) {
  const line = Object.assign(document.createElement("p"), { className: "muted", hidden: true });
  const bar = Object.assign(document.createElement("progress"), { ariaLabel: "Working" });
  let timer;
  const stop = () => {
    clearInterval(timer);
    line.hidden = true;
  };
  form.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    stop();
    (event.submitter?.closest(".submit-row, p") ?? form).after(line);
    let seconds = 0;
    timer = setInterval(() => {
      line.replaceChildren(bar, ` Working: ${++seconds} s so far.`);
      line.hidden = false;
    }, 1000);
  });
  addEventListener("pageshow", stop);
}

function showWhatTheGameNeeds(game) {
  const show = (part, wanted) => (part.hidden = !wanted && !part.querySelector(".errorlist"));
  const update = () => {
    const cards = game.value !== "results-only";
    for (const group of game.form.querySelectorAll(".game-options")) show(group, group.matches(`.for-${CSS.escape(game.value)}`));
    show(game.form.querySelector(".field-play"), cards);
    show(game.form.querySelector(".field-activity"), !cards);
  };
  game.addEventListener("change", update);
  update();
}

function useBrowsersZone(input) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const known = [...input.list.options].some((option) => option.value === timeZone);
  if (known && input.value === input.defaultValue) input.value = timeZone;
}

function helpToTick(ticks) {
  const labels = [...ticks.children];
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const all = make("button", { type: "button", className: "small" });
  const count = make("span", { className: "muted fine", role: "status" });
  const find = make("input", { type: "search", placeholder: "Find", ariaLabel: "Find a player", hidden: labels.length <= 20 });
  const shown = () => labels.filter((label) => !label.hidden).map((label) => label.control);
  const update = () => {
    all.textContent = shown().every((box) => box.checked) ? "Untick all" : "Tick all";
    count.textContent = `${ticks.querySelectorAll(":checked").length} of ${labels.length} ticked`;
  };
  all.addEventListener("click", () => {
    const wanted = !shown().every((box) => box.checked);
    for (const box of shown()) box.checked = wanted;
    update();
  });
  find.addEventListener("input", () => {
    for (const label of labels) label.hidden = !label.textContent.toLowerCase().includes(find.value.trim().toLowerCase());
    update();
  });
  find.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  ticks.addEventListener("change", update);
  const tools = make("div", { className: "row ticking" });
  tools.append(all, find, count);
  ticks.before(tools);
  update();
}
