// Conveniences only: every page and form works without them.

import { enhance } from "./forms.js";

enhance(document);

// Clicking a table in the season's picture opens its form in a dialog.
const dialog = document.body.appendChild(document.createElement("dialog"));

async function mainOf(url) {
  const response = await fetch(url);
  if (!response.ok || response.redirected) throw new Error("The page has gone elsewhere.");
  return new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
}

async function openInDialog(link) {
  try {
    dialog.replaceChildren(...(await mainOf(link.href)).children);
  } catch {
    location.assign(link.href);
    return;
  }
  dialog.setAttribute("aria-label", dialog.querySelector("h1").textContent);
  enhance(dialog);
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("form :is(button, input, select):not([hidden], [type=hidden])").focus();
}

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".drop[open]")) menu.open = menu.contains(event.target);
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.matches("dialog [data-cancel]")) {
    event.preventDefault();
    dialog.close();
  } else if (link.matches(":is(.bracket, .what-now, dialog) [href^='/admin/'][href*='/matches/']:not([href*='player='])")) {
    event.preventDefault();
    openInDialog(link);
  }
});

document.addEventListener("keydown", (event) => {
  const menu = document.querySelector(".drop[open]");
  if (event.key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// While bots play a season, keep the overview up to date.
async function follow() {
  const fresh = await mainOf(location.href).catch(() => null);
  if (fresh && !fresh.querySelector("[data-changing]")) return location.reload();
  if (fresh) {
    document.querySelector(".what-now > div").replaceWith(fresh.querySelector(".what-now > div"));
    const columns = fresh.querySelectorAll(".bracket");
    for (const [index, bracket] of document.querySelectorAll(".bracket").entries()) {
      if (columns[index] && !bracket.matches(":focus-within")) bracket.replaceChildren(...columns[index].children);
    }
  }
  setTimeout(follow, 2000);
}

if (document.querySelector("[data-changing]")) setTimeout(follow, 1000);
