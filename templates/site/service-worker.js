// Shows the offline page when the site can't be reached, and does nothing else. The network is
// always asked first, so nothing kept here can hide a new release.

const OFFLINE = {{ offline|safe }};
const CACHE = `offline-${OFFLINE.version}`;

async function keepOfflinePage() {
  const cache = await caches.open(CACHE);
  await cache.addAll([OFFLINE.page, ...OFFLINE.files]);
  await self.skipWaiting();
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  // A page is then requested while this worker wakes, and not after.
  await self.registration.navigationPreload?.enable();
  await self.clients.claim();
}

async function fetchOr(event, fallback) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return (await caches.match(fallback, { ignoreVary: true })) ?? Response.error();
  }
}

self.addEventListener("install", (event) => event.waitUntil(keepOfflinePage()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const path = new URL(url).pathname;
  if (mode === "navigate" && method === "GET") event.respondWith(fetchOr(event, OFFLINE.page));
  else if (OFFLINE.files.includes(path)) event.respondWith(fetchOr(event, path));
});
