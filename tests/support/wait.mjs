import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `probe` gives something truthy, and resolves to it. */
export async function until(probe, what, timeout = 60_000) {
  const deadline = Date.now() + timeout;
  for (;;) {
    const result = await probe();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`timed out waiting for ${what}`);
    await sleep(100);
  }
}
