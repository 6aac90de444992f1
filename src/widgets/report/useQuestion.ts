import { useContext, useState } from "preact/hooks";
import { Store, useChoice, useFlag, useNumber, useText } from "../shell/state.ts";
import type { Choices, Question } from "./types.ts";
import type { OwnTable } from "./useOwnTable.ts";

const positions = (text = "") => (text.match(/\b[1-9]\d?\b/g) ?? []).map(Number);

/**
 * A model of a shipped set goes into the address. Nothing about the reader's own table does, so
 * that table is on show whenever the address asks for nothing else.
 */
export function useQuestion(
  sets: Record<string, { y: number; x: number[] }>,
  titles: Record<string, string>,
  own: OwnTable,
) {
  const { settings, clear, leftOut } = useContext(Store);
  const shipped = useChoice("set", titles), opening = sets[shipped.value];
  const y = useNumber("y", opening.y, { min: 1, max: 99, step: 1 });
  const degree = useNumber("degree", 1, { min: 1, max: 5, step: 1 });
  const [x, setX] = useText("x"), [log, setLog] = useText("log");
  const [category, setCategory] = useText("category"), [pairs, setPairs] = useText("interact");
  const weights = useNumber("weights", 0, { min: 0, max: 99, step: 1 });
  const robust = useFlag("robust", false), logistic = useFlag("logistic", false);
  // What was typed to predict at belongs to one model, and Back may bring another.
  const [typed, setTyped] = useState<{ at?: string[]; model?: string }>({});
  const modelOf = (columns: number[]) => `${shipped.value} ${columns}`;

  const isOwn = own.upload?.text?.trim() !== "" && own.upload && !Object.keys(settings).length;
  leftOut.current = isOwn ? "your table, which stays in this tab" : "";
  const columns = x === undefined ? opening.x : positions(x);
  const question: Question = isOwn ? { ...own.choices, shipped: null, file: own.upload!.name } : {
    shipped: shipped.value,
    y: y.value,
    x: columns,
    log: positions(log),
    degree: degree.value,
    category: positions(category),
    interact: (pairs?.match(/\b[1-9]\d?-[1-9]\d?\b/g) ?? []).map(positions),
    weights: weights.value,
    robust: robust.value,
    logistic: logistic.value,
    reading: {},
    at: typed.model === modelOf(columns) ? typed.at : undefined,
  };

  function link(next: Choices) {
    shipped.set(shipped.value);
    // Only what differs is written, so that the address stays short.
    const differs = (key: keyof Choices) => `${next[key]}` !== `${question[key]}`;
    if (differs("y")) y.set(next.y);
    if (differs("degree")) degree.set(next.degree);
    if (differs("x")) setX(next.x.join("-"));
    if (differs("log")) setLog(next.log.join("-"));
    if (differs("category")) setCategory(next.category.join("-"));
    if (differs("interact")) setPairs(next.interact.map((pair) => pair.join("-")).join("."));
    if (differs("weights")) weights.set(next.weights);
    if (differs("robust")) robust.set(next.robust);
    if (differs("logistic")) logistic.set(next.logistic);
    setTyped({ at: next.at, model: modelOf(next.x) });
  }

  function pick(name: string) {
    clear();
    if (name) shipped.set(name);
  }

  return { question, change: isOwn ? own.choose : link, pick };
}
