// Keeps one version of what play with no network needs, and shows pushes. A page is always asked of
// the network first, so nothing kept here can hide a new release.

const OFFLINE = {{ offline|safe }};
const CACHE = "offline";
/** The plan of the latest version that was fetched whole. */
const KEPT = "/offline/kept";
const NAMED_BY_CONTENT = /^\/(static|i18n|offline)\//;
const PATIENCE_MS = 1500;

let keeping = null;
/** How long the site took over its last probe. A slow network isn't a dead one. */
let probeMs = 0;

const after = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));

async function missingOf(plan) {
  const keys = await (await caches.open(CACHE)).keys();
  const held = new Set(keys.map(({ url }) => url.slice(location.origin.length)));
  return Object.keys(plan.files).filter((url) => !held.has(url));
}

async function keptPlan() {
  const plan = await (await caches.match(KEPT).catch(() => null))?.json();
  return plan && !(await missingOf(plan)).length ? plan : null;
}

/** The hash refuses a file that is cut short, of another version, or from a hotel's sign-in page. */
async function fetchInto(cache, url) {
  const options = { integrity: OFFLINE.files[url], credentials: "omit", priority: "low" };
  const response = await fetch(url, options).catch(() => fetch(url, { ...options, cache: "reload" }));
  await cache.put(url, response);
}

async function keep() {
  const [cache, before, missing] = [await caches.open(CACHE), await keptPlan(), await missingOf(OFFLINE)];
  if (!OFFLINE.pages["/"] || (!missing.length && JSON.stringify(before) === JSON.stringify(OFFLINE))) return;
  // Two at a time leave the connection to the page.
  const fetchRest = async () => {
    while (missing.length) await fetchInto(cache, missing.pop());
  };
  await Promise.all([fetchRest(), fetchRest()]);
  await cache.put(KEPT, new Response(JSON.stringify(OFFLINE)));
  // A page of the version before may be opening just now.
  for (const request of await cache.keys()) {
    const url = request.url.slice(location.origin.length);
    if (url !== KEPT && !OFFLINE.files[url] && !before?.files[url]) await cache.delete(request);
  }
}

/** Says whether play with no network is ready. */
async function answer({ data, ports }) {
  if (data === "keep") await (keeping ??= keep().catch(() => {}).finally(() => keeping = null));
  ports[0].postMessage(await keptPlan() !== null);
}

/** Whatever answers in the site's place lacks its policy. */
function isOurs(response) {
  return response?.headers.get("Content-Security-Policy")?.includes("form-action") ?? false;
}

async function probe() {
  const start = Date.now();
  const response = await fetch("/robots.txt", { cache: "no-store" }).catch(() => null);
  const isThere = isOurs(response) && response.ok;
  probeMs = isThere ? Date.now() - start : 0;
  return isThere;
}

function isReachable() {
  return Promise.race([probe(), after(Math.max(PATIENCE_MS, 3 * probeMs), false)]);
}

/** Null if the site can't be reached. */
async function fromSite(event, hasCopy) {
  const asked = (async () => await event.preloadResponse ?? fetch(event.request))().catch(() => null);
  const isLate = await Promise.race([asked.then(() => false), after(PATIENCE_MS, true)]);
  if (isLate && await keptPlan() && !await Promise.race([isReachable(), asked])) return null;
  const response = await asked;
  const isDoubtful = response && !isOurs(response) && (hasCopy || response.type !== "opaqueredirect");
  if (!isDoubtful) return response;
  // If the site is there after all, a hotel's page may have come from the browser's own cache.
  return await isReachable() ? fetch(event.request, { cache: "reload" }).catch(() => null) : null;
}

async function navigate(event, path) {
  const response = await fromSite(event, path in OFFLINE.pages);
  if (response) return response;
  const pages = (await keptPlan())?.pages;
  const headers = { "Content-Type": "text/plain; charset=utf-8", Refresh: "5" };
  if (!pages) return new Response(OFFLINE.nothing, { status: 503, headers });
  return caches.match(pages[path] ?? pages["/"], { ignoreVary: true });
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(`${CACHE}-`));
  await Promise.all(older.map((name) => caches.delete(name)));
  // A page is then requested while this worker wakes, and not after.
  await self.registration.navigationPreload?.enable();
  await self.clients.claim();
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("message", (event) => {
  if (event.data !== "probe") event.waitUntil(answer(event));
  else event.waitUntil(probe().then((isThere) => event.ports[0].postMessage(isThere)));
});
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  // "Play" on a page that has outlived the network leads to the games that need none.
  if (pathname === "/play") event.respondWith(fetch(request).catch(() => Response.redirect("/offline", 303)));
  if (request.method !== "GET" || pathname === "/play") return;
  if (request.mode === "navigate") event.respondWith(navigate(event, pathname));
  else if (NAMED_BY_CONTENT.test(pathname)) {
    const kept = caches.match(request, { ignoreVary: true }).catch(() => null);
    event.respondWith(kept.then((response) => response ?? fetch(request)));
  }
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
