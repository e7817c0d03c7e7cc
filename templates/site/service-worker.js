// Shows pushes, and the offline page when the site can't be reached. The network is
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

async function showPush({ id, title, text, url, tag, turns }) {
  const options = { body: text, tag, renotify: true, icon: OFFLINE.icon, data: { id, url } };
  await self.registration.showNotification(title, options);
  await navigator.setAppBadge?.(turns).catch(() => {});
}

async function openPage(url) {
  const { pathname, search, hash } = new URL(url, location.origin);
  const tabs = await self.clients.matchAll({ type: "window" });
  const open = tabs.find((tab) => new URL(tab.url).pathname === pathname);
  await (open ? open.focus() : self.clients.openWindow(pathname + search + hash));
}

self.addEventListener("push", (event) => event.waitUntil(showPush(event.data.json())));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.url));
});
