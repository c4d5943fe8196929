// Shows the next page of the standings. While the server is down, the current page stays up.

async function refresh() {
  const screen = document.getElementById("screen");
  try {
    const response = await fetch(screen.dataset.next, { signal: AbortSignal.timeout(10000) });
    if (response.status === 404) return location.reload();
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    screen.replaceWith(page.getElementById("screen") ?? screen);
  } catch {
    // Try again at the next refresh.
  }
}

setInterval(refresh, document.getElementById("screen").dataset.seconds * 1000);
