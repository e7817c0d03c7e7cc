/**
 * Runs a test in which time passes only when it says so.
 * @param {string} name
 * @param {(pass: (ms: number) => void) => void | Promise<void>} body
 */
export function timedTest(name, body) {
  Deno.test(name, async () => {
    let now = 0;
    /** @type {Set<{at: number, action: () => void}>} */
    const timers = new Set();
    const real = { setTimeout, clearTimeout, performance };
    Object.assign(globalThis, {
      performance: { now: () => now },
      clearTimeout: timers.delete.bind(timers),
      setTimeout(/** @type {() => void} */ action, /** @type {number} */ ms) {
        const timer = { at: now + ms, action };
        timers.add(timer);
        return timer;
      },
    });
    const pass = (/** @type {number} */ ms) => {
      const end = now + ms;
      while (true) {
        const [next] = [...timers].sort((a, b) => a.at - b.at);
        if (!next || next.at > end) break;
        timers.delete(next);
        now = next.at;
        next.action();
      }
      now = end;
    };
    try {
      await body(pass);
    } finally {
      Object.assign(globalThis, real);
    }
  });
}
