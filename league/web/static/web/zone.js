// Tells the server the browser's time zone, for a reader who has none of their own.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const isTold = () => document.cookie.split("; ").includes(`zone=${zone}`);

if (zone && !isTold()) {
  document.cookie = `zone=${zone}; path=/; max-age=${365 * 24 * 60 * 60}; samesite=lax`;
  // Reload if this page was drawn in another zone, unless the browser refused the cookie.
  const guessed = document.querySelector("script[data-guessed]")?.dataset.guessed;
  if (guessed && guessed !== zone && isTold()) location.reload();
}
