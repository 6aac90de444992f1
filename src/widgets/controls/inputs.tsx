// Native controls, each tied to one of a widget's settings.
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { format } from "../maths/format.ts";
import type { ChoiceSetting, NumberSetting, Setting } from "../shell/state.ts";

interface SliderProps {
  setting: NumberSetting;
  label: ComponentChildren;
  /** A format, or a function for a slider whose position stands for something else. */
  show: string | ((value: number) => string);
  /** Drawn along the track, such as a mark at a limit. */
  children?: ComponentChildren;
}

export function Slider({ setting, label, show, children }: SliderProps) {
  const { value, min, max, step } = setting;
  const text = typeof show === "string" ? format(value, show) : show(value);
  return (
    <label class="slider">
      <span>{label}</span>
      <b aria-hidden="true">{text}</b>
      <input
        type="range"
        {...{ min, max, step, value }}
        aria-valuetext={text}
        onInput={(event) => setting.set(event.currentTarget.valueAsNumber)}
      />
      {children}
    </label>
  );
}

export function Toggle(
  { setting, label }: { setting: Setting<boolean>; label: ComponentChildren },
) {
  return (
    <label class="toggle">
      <input
        type="checkbox"
        checked={setting.value}
        onChange={(event) => setting.set(event.currentTarget.checked)}
      />
      <span>{label}</span>
    </label>
  );
}

export function Choice<Key extends string>(
  // An object lists keys that are whole numbers first, so `keys` can give another order.
  { setting, label, keys }: { setting: ChoiceSetting<Key>; label: string; keys?: Key[] },
) {
  // Ids restart in each widget, and radio buttons of one name are one group across the page.
  const name = useId() + Object.keys(setting.labels).join();
  return (
    <div class="choice" role="radiogroup" aria-label={label}>
      {(keys ?? Object.keys(setting.labels) as Key[]).map((key) => (
        <label key={key}>
          <input
            type="radio"
            name={name}
            checked={key === setting.value}
            onChange={() => setting.set(key)}
          />
          <span>{setting.labels[key]}</span>
        </label>
      ))}
    </div>
  );
}

export function Button({ onClick, children }: { onClick(): void; children: ComponentChildren }) {
  return <button type="button" class="button" onClick={onClick}>{children}</button>;
}

export function NewSample({ setting }: { setting: NumberSetting }) {
  return <Button onClick={() => setting.set(setting.value + 1)}>New sample</Button>;
}

export function Stepper(
  { setting, by, name }: { setting: NumberSetting; by: number; name: string },
) {
  const nudge = (direction: number) => () => setting.set(setting.value + direction * by);
  return (
    <span class="stepper">
      <button type="button" class="button" aria-label={`Raise ${name}`} onClick={nudge(1)}>
        +
      </button>
      <button type="button" class="button" aria-label={`Lower ${name}`} onClick={nudge(-1)}>
        −
      </button>
    </span>
  );
}
