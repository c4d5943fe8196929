// The clipboard API exists only over HTTPS and on loopback. Elsewhere, use `execCommand`.
async function copy(text, button) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "unseen" });
  button.after(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  button.focus();
  if (!copied) throw new Error("The browser would not copy.");
}

for (const button of document.querySelectorAll("button[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", () =>
    copy(button.dataset.copy, button).then(
      () => (button.textContent = "Copied"),
      () => (button.textContent = "Copy it by hand"),
    ),
  );
}
