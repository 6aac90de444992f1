// Keeps the address in step with the widgets, so that Back, Forward and reload find them as they
// were. Browsers ignore or refuse a flood of changes, so a long drag is written a few times a
// second, and whatever is waiting is written when the finger or the key comes up.
import { withSettings } from "./link.ts";
import type { Settings } from "./state.ts";

const BURST = 20, REFILL_MILLISECONDS = 400;
const waiting = new Map<string, Settings>();
let spent = 0, timer: ReturnType<typeof setInterval> | undefined;

function flush(): void {
  if (!waiting.size) return;
  let address = location.href;
  waiting.forEach((settings, widget) => address = withSettings(address, widget, settings).href);
  try {
    history.replaceState(history.state, "", address);
    waiting.clear();
  } catch {
    // Safari's limit was reached all the same. The next refill tries again.
  }
  spent = Math.min(BURST, spent + 1);
}

function refill(): void {
  spent = Math.max(0, spent - 1);
  flush();
}

export function keepInAddress(widget: string, settings: Settings): void {
  if (timer === undefined) {
    timer = setInterval(refill, REFILL_MILLISECONDS);
    for (const type of ["pointerup", "keyup", "click", "change"]) addEventListener(type, flush);
    addEventListener("popstate", () => waiting.clear());
  }
  waiting.set(widget, settings);
  if (spent < BURST) flush();
}
