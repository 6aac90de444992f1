// The reader's own table and their choices for it. Both last through a reload, in this tab only.
import { useLayoutEffect, useState } from "preact/hooks";
import { keep, recall } from "../shell/storage.ts";
import type { Choices } from "./types.ts";

export interface Upload {
  name: string;
  bytes: Uint8Array;
  /** What the box holds, for a table that was typed or pasted. */
  text?: string;
}

export const UNCHOSEN: Choices = {
  y: 0,
  x: [],
  log: [],
  degree: 1,
  category: [],
  interact: [],
  weights: 0,
  robust: false,
  logistic: false,
  reading: {},
};
const TABLE = "table", CHOICES = "table:choices", TAB = "sessionStorage";
const MOST_BYTES_KEPT = 5e6;

export const typed = (text: string): Upload => ({
  name: "data.csv",
  bytes: new TextEncoder().encode(text),
  text,
});

function spell({ name, bytes, text }: Upload): string {
  if (text) return JSON.stringify({ text });
  return JSON.stringify({
    name,
    bytes: btoa(Array.from(bytes, (b) => String.fromCharCode(b)).join("")),
  });
}

function restore(): [Upload, Choices] | undefined {
  try {
    const { name, bytes, text } = JSON.parse(recall(TABLE, TAB)!);
    const upload = text
      ? typed(text)
      : { name, bytes: Uint8Array.from(atob(bytes), (mark) => mark.charCodeAt(0)) };
    return [upload, { ...UNCHOSEN, ...JSON.parse(recall(CHOICES, TAB)!) }];
  } catch {
    return undefined;
  }
}

export function useOwnTable() {
  const [upload, setUpload] = useState<Upload>();
  const [choices, setChoices] = useState(UNCHOSEN);
  const [isKept, setKept] = useState(true);

  function choose(next: Choices) {
    setChoices(next);
    keep(CHOICES, JSON.stringify(next), TAB);
  }

  function take(next: Upload | undefined, chosen = UNCHOSEN) {
    setUpload(next);
    choose(chosen);
    keep(TABLE, null, TAB); // So that a table too large to keep cannot bring back the one before.
    setKept(!next || (next.bytes.length < MOST_BYTES_KEPT && keep(TABLE, spell(next), TAB)));
  }

  useLayoutEffect(() => {
    const found = restore();
    if (found) setUpload(found[0]), setChoices(found[1]);
    return () => void keep(TABLE, null, TAB); // Only Reset takes a widget down.
  }, []);

  return { upload, choices, isKept, take, choose };
}

export type OwnTable = ReturnType<typeof useOwnTable>;
