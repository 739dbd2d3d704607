// Measures a program's time in a way that does not depend on how busy the computer is.
// A browser does not say how much of a processor a worker has had, so the page finds out its own.

const TICK_MS = 1000;
const SAMPLE_MS = 30;
const LONGEST_STEP_MS = 2; // some browsers' clocks move a millisecond at a time
const LEAST_SHARE = 0.1; // so that the time always runs out in the end

/** Returns the share of a processor that a thread gets at the moment. */
function shareOfProcessor() {
  const began = performance.now();
  let given = 0;
  let last = began;
  while (last - began < SAMPLE_MS) {
    const now = performance.now();
    // After a longer gap, the processor had been given to something else.
    if (now - last <= LONGEST_STEP_MS) given += now - last;
    last = now;
  }
  return Math.max(LEAST_SHARE, given / (last - began));
}

/**
 * Calls `onTime` once a worker has had about that much of a processor's time. Ticks are counted, so
 * the time for which a laptop sleeps is not. Returns a function that cancels it.
 * @param {number} seconds
 * @param {() => void} onTime
 */
export function afterWorkingFor(seconds, onTime) {
  let left = seconds * 1000;
  const timer = setInterval(() => {
    left -= TICK_MS * shareOfProcessor();
    if (left <= 0) onTime();
  }, TICK_MS);
  return () => clearInterval(timer);
}
