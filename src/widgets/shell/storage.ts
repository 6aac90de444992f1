// What a reader keeps in the browser. Storage may be blocked or full; the page must not mind.

/** `sessionStorage` lasts only as long as its tab. */
type Place = "localStorage" | "sessionStorage";

export function recall(key: string, place: Place = "localStorage"): string | null {
  try {
    return globalThis[place].getItem(`explainers:${key}`);
  } catch {
    return null;
  }
}

/** Null forgets. Returns whether the browser took it. */
export function keep(key: string, text: string | null, place: Place = "localStorage"): boolean {
  try {
    if (text === null) globalThis[place].removeItem(`explainers:${key}`);
    else globalThis[place].setItem(`explainers:${key}`, text);
    return true;
  } catch {
    return false;
  }
}

/** Hear of a change that another tab makes. */
export function watch(key: string, changed: () => void): void {
  addEventListener("storage", (event) => {
    if (event.key === null || event.key === `explainers:${key}`) changed();
  });
}
