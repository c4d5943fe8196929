// Browsers offer the clipboard only over HTTPS and on loopback. Elsewhere the buttons stay hidden,
// and a tap on the address selects it.
if (navigator.clipboard) {
  for (const button of document.querySelectorAll("button[data-copy]")) {
    button.hidden = false;
    button.addEventListener("click", () =>
      navigator.clipboard.writeText(button.dataset.copy).then(
        () => (button.textContent = "Copied"),
        () => (button.textContent = "Copy it by hand"),
      ),
    );
  }
}
