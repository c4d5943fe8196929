// A visitor who has set no time zone of their own reads times in their browser's.

const format = new Intl.DateTimeFormat("en-GB", {
  weekday: "short",
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
});

export function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    const parts = format.formatToParts(new Date(time.dateTime));
    const it = Object.fromEntries(parts.map(({ type, value }) => [type, value]));
    // A line may break after a hyphen, but not after a minus sign.
    const zone = it.timeZoneName.replace("-", "−");
    time.textContent = `${it.weekday} ${it.day} ${it.month} ${it.year}, ${it.hour}:${it.minute} ${zone}`;
  }
}

showLocalTimes();
