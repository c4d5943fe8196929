// Tapping a name gives it the next place, and tapping it again takes that place away.

const placeOf = (select) => Number(select.value) || 0;

export function tapInOrder(page) {
  const spoken = page.querySelector("[data-placed]");
  for (const order of page.querySelectorAll("fieldset.order")) listen(order, spoken);
  for (const hint of page.querySelectorAll("[data-needs-script]")) hint.hidden = false;
}

function listen(order, spoken) {
  const rows = [...order.querySelectorAll("div")].map((row) => ({
    button: row.querySelector("button"),
    select: row.querySelector("select"),
  }));
  const unplaced = () => rows.filter(({ select }) => !select.value);
  // The last player is placed automatically. If the user taps that name anyway, keep its place.
  let implied = null;

  // When a result is reported again, its places are filled in. The first tap clears them.
  let earlier = "earlier" in order.dataset;

  const mark = () => {
    for (const { button, select } of rows) button.setAttribute("aria-pressed", Boolean(select.value));
  };

  const placeNext = ({ button, select }) => {
    const places = rows.map((row) => placeOf(row.select));
    let place = 1;
    // Players who tie use up the places below them: 1, 2, 2, 4.
    while (places.filter((taken) => taken && taken <= place).length >= place || places.includes(place)) place += 1;
    select.value = place;
    return `${button.textContent}: ${select.selectedOptions[0].text}.`;
  };

  for (const row of rows) {
    row.button.disabled = false;
    row.select.addEventListener("change", () => {
      earlier = false;
      mark();
    });
    row.button.addEventListener("click", () => {
      if (earlier) for (const { select } of rows) if (placeOf(select)) select.value = "";
      earlier = false;
      const wasImplied = implied === row;
      implied = null;
      if (wasImplied) return;
      if (row.select.value) {
        row.select.value = "";
        spoken.textContent = `${row.button.textContent} has no place.`;
      } else {
        spoken.textContent = placeNext(row);
        if (unplaced().length === 1) {
          [implied] = unplaced();
          spoken.textContent += ` ${placeNext(implied)}`;
        }
      }
      mark();
    });
  }
  mark();
}
