/** Opens the page that was asked for as soon as the site answers. It imports nothing, since the
 * service worker keeps only the files that the offline page names. */

const RETRY_MS = 3000;

async function retry() {
  const answer = await fetch("/robots.txt", { cache: "no-store" }).catch(() => null);
  if (answer?.ok) location.reload();
}

// At its own address the page stands in for nothing.
if (location.pathname !== "/offline") {
  addEventListener("online", retry);
  setInterval(retry, RETRY_MS);
}
