/** The owner's notice: unfolding it above a board, and closing it for good in this browser. */

const KEPT_SECONDS = 365 * 24 * 3600;

const notice = /** @type {HTMLElement} */ (document.getElementById("site-notice"));
const unfold = /** @type {HTMLElement} */ (notice.querySelector(".unfold"));

unfold.addEventListener("click", () => {
  unfold.setAttribute("aria-expanded", String(notice.classList.toggle("unfolded")));
});

notice.querySelector(".close")?.addEventListener("click", () => {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  const options = `Path=/; Max-Age=${KEPT_SECONDS}; SameSite=Lax${secure}`;
  document.cookie = `closed_notice=${notice.dataset.version}; ${options}`;
  notice.remove();
  document.getElementById("content")?.focus({ preventScroll: true });
});
