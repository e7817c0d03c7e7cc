/** Shows each moment on the page in the reader's own time zone. */
export function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    if (!time.dateTime.includes("T")) continue;
    const at = new Date(time.dateTime);
    const year = at.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    /** @type {Intl.DateTimeFormatOptions} */
    const parts = { day: "numeric", month: "long", year, hour: "2-digit", minute: "2-digit" };
    const language = document.documentElement.lang === "en" ? "en-GB" : "ru";
    time.textContent = at.toLocaleString(language, parts);
    time.title = at.toLocaleString(language, { ...parts, timeZoneName: "long" });
  }
}
