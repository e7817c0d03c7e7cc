/** The time in the form is by the author's own clock. */

document.querySelector("[name=zone]")
  ?.setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);
