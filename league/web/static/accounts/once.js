// A second tap would find the link used or the name taken, and lose the first one's sign-in.
let sentAt = -Infinity;
document.querySelector("main form").addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < 10_000) event.preventDefault();
  else sentAt = event.timeStamp;
});
