// Follows a review's progress, and loads the page again once there is something else to show.

const PAUSE_MS = 1500;
const bar = document.getElementById("review-progress");

async function look() {
  // If the connection is lost, just try again.
  const response = await fetch(location.href).catch(() => null);
  if (response && response.status < 500) {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const latest = page.getElementById(bar.id);
    if (!latest) return location.reload();
    if (latest.hasAttribute("value")) Object.assign(bar, { max: latest.max, value: latest.value });
  }
  setTimeout(look, PAUSE_MS);
}

setTimeout(look, PAUSE_MS);
