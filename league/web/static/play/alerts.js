// Says that it is the visitor's turn: in the title, by a sound, and by a notification if allowed.

import { play, remembered } from "./sounds.js";

const button = document.getElementById("notify");
const title = document.title;
let notification;

const allowed = () => window.Notification?.permission === "granted" && remembered("notify") === "true";

export function showTurn(yours) {
  document.title = yours ? `● Your turn · ${title}` : title;
  if (!yours) notification?.close();
}

export function ring(question) {
  play("turn", 250);
  if (!allowed() || document.hasFocus()) return;
  try {
    // Two tabs on one table share the tag, and so one notification.
    notification = new Notification(title, { body: question, tag: location.pathname });
    notification.onclick = () => window.focus();
  } catch {
    button.hidden = true; // Some phones notify only through a service worker.
  }
}

export function offerNotifications(complain) {
  // Not offered on a phone, which puts a background page to sleep before it can notify.
  button.hidden = !(window.Notification && isSecureContext) || matchMedia("(pointer: coarse)").matches;
  button.setAttribute("aria-pressed", allowed());
  button.addEventListener("click", async () => {
    const wanted = !allowed();
    remembered("notify", String(wanted));
    if (wanted && (await Notification.requestPermission()) === "denied") complain("This browser blocks notifications from this site. Allow them in its settings.");
    button.setAttribute("aria-pressed", allowed());
  });
}
