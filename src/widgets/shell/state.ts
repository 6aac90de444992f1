// A widget's settings are held as text by name, which is also how a link carries them. Each hook
// reads its own back with care, so no link can put a widget in a state that its controls cannot.
import { createContext } from "preact";
import { useContext, useMemo } from "preact/hooks";
import { type Range, snap } from "../maths/range.ts";

export type Settings = Record<string, string>;

export const Store = createContext({
  settings: {} as Settings,
  write(_key: string, _text: string): void {},
  clear(): void {},
  /** What a link cannot carry, such as "your table", for the reader to be told. */
  leftOut: { current: "" },
});

export interface Setting<Value> {
  value: Value;
  set(value: Value): void;
}

export type NumberSetting = Setting<number> & Range;

export function useText(key: string): [string | undefined, (text: string) => void] {
  const { settings, write } = useContext(Store);
  return [settings[key], (text) => write(key, text)];
}

const toNumber = (text = "") => text.trim() ? Number(text) : NaN;

export function useNumber(key: string, opening: number, range: Range): NumberSetting {
  const [text, write] = useText(key);
  const number = toNumber(text);
  return {
    ...range,
    value: Number.isFinite(number) ? snap(number, range) : opening,
    set: (value) => write(String(snap(value, range))),
  };
}

export interface NumbersSetting extends Setting<number[]>, Range {
  /** One member of the list, as a setting of its own. */
  at(index: number): NumberSetting;
}

export function useNumbers(key: string, opening: number[], range: Range): NumbersSetting {
  const [text, write] = useText(key);
  const value = useMemo(() => {
    const numbers = text?.split("_").map(toNumber);
    const whole = numbers?.length === opening.length && numbers.every(Number.isFinite);
    return whole ? numbers.map((number) => snap(number, range)) : opening;
  }, [text]);
  const set = (numbers: number[]) => write(numbers.map((n) => snap(n, range)).join("_"));
  const at = (index: number): NumberSetting => ({
    ...range,
    value: value[index],
    set: (number) => set(value.with(index, number)),
  });
  return { ...range, value, set, at };
}

export function useFlag(key: string, opening: boolean): Setting<boolean> {
  const [text, write] = useText(key);
  return {
    value: text === "on" || (text !== "off" && opening),
    set: (value) => write(value ? "on" : "off"),
  };
}

export interface ChoiceSetting<Key extends string> extends Setting<Key> {
  labels: Record<Key, string>;
}

/** Opens on the first of `labels`, unless `opening` names another. */
export function useChoice<Key extends string>(
  key: string,
  labels: Record<Key, string>,
  opening = Object.keys(labels)[0] as NoInfer<Key>,
): ChoiceSetting<Key> {
  const [text = "", set] = useText(key);
  return { labels, value: Object.hasOwn(labels, text) ? text as Key : opening, set };
}

/** Numbers the samples that a "New sample" button deals; 0 is the one that Python drew. */
export function useSample(): NumberSetting {
  return useNumber("sample", 0, { min: 0, max: 1e6, step: 1 });
}
