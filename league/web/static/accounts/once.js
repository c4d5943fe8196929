// Ignore a second tap. Its request would find the link used or the name taken, and the browser
// would drop the first response, which signs the person in.
let sentAt = -Infinity;
document.querySelector("main form").addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < 10_000) event.preventDefault();
  else sentAt = event.timeStamp;
});
