import { call } from "./call";
import { reloadLive } from "./hooks";

const minPauseMs = 200;
const maxPauseMs = 3000;
const restFactor = 4;
const retryMs = 1000;

/** Keeps the screen in step with the backend. It waits for changes, so an idle window does no work. */
export async function followChanges(): Promise<never> {
  let seen = 0;
  for (;;) {
    await visible();
    try {
      const { revision } = await call("Pulse", { after: seen });
      seen = revision;
      const started = performance.now();
      await reloadLive();
      // A costly screen reloads less often, which keeps it smooth and leaves the machine to busy agents.
      await pause(Math.min(maxPauseMs, Math.max(minPauseMs, restFactor * (performance.now() - started))));
    } catch {
      await pause(retryMs);
    }
  }
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

async function visible(): Promise<void> {
  while (document.hidden) {
    await new Promise((resolve) => {
      document.addEventListener("visibilitychange", resolve, { once: true });
    });
  }
}
