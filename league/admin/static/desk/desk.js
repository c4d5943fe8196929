// Conveniences only: every form works without them.

// A new season shows the options of the chosen game alone.
const game = document.getElementById("id_game");
if (game) {
  const showOptions = () => {
    for (const group of document.querySelectorAll(".game-options")) {
      group.hidden = !group.matches(`.for-${CSS.escape(game.value)}, :has(.errorlist)`);
    }
  };
  game.addEventListener("change", showOptions);
  showOptions();
}

// A double click must not give a bonus, or report a ladder's match, twice.
const form = document.querySelector("form.action");
if (form) {
  let sent = -Infinity;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sent < 3000) event.preventDefault();
    else sent = event.timeStamp;
  });
  addEventListener("pageshow", () => (sent = -Infinity));
}
