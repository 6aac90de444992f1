// How the file is read: what Python asks, what the reader can overrule, and what was understood.
import { Button } from "../controls/inputs.tsx";
import { Row } from "../controls/layout.tsx";
import { Select } from "../controls/Select.tsx";
import type { Answer, Choices, Controls } from "./types.ts";
import { UNCHOSEN } from "./useOwnTable.ts";

type Option = [value: string | number, text: string];

const lines = Array.from({ length: 20 }, (_, i): Option => [i + 1, `line ${i + 1}`]);
const signs = ["comma", "semicolon", "tab", "bar", "space"].map((sign): Option => [sign, sign]);
const SETTINGS: Record<string, [label: string, ...options: Option[]]> = {
  separator: ["Separator", ...signs],
  header_line: ["Header", [0, "none"], ...lines],
  decimal: ["1,234 means", ["point", "over a thousand"], ["comma", "just over one"]],
  dates: ["03/04 means", ["day-first", "3 April"], ["month-first", "March 4"]],
  totals: ["Rows that add up", ["drop", "leave out"], ["keep", "keep"]],
};

function settle({ choices: { reading }, change }: Controls, setting: string, value: unknown) {
  // These move the columns, so the model must be chosen again.
  const anew = ["separator", "header_line"].includes(setting) && UNCHOSEN;
  const next: Choices["reading"] = { ...reading, [setting]: value === "" ? undefined : value };
  change({ ...anew, reading: next, at: undefined });
}

export function Refusal(controls: Controls) {
  const { error = "", unclear } = controls.answer, { missing = [] } = controls.choices.reading;
  return (
    <div class="refusal stack" role="alert">
      <p>{error[0].toUpperCase() + error.slice(1)}.</p>
      {unclear && (
        <Row>
          {unclear.choices.map(([value, meaning]) => (
            <Button
              key={value}
              onClick={() =>
                settle(
                  controls,
                  unclear.setting,
                  unclear.setting === "missing" ? [...missing, value] : value,
                )}
            >
              {meaning}
            </Button>
          ))}
        </Row>
      )}
    </div>
  );
}

export function Sheets({ choices, answer, change }: Controls) {
  return (
    <Select
      label="Sheet"
      value={choices.reading.sheet as string ?? answer.sheet}
      options={answer.sheets.map((name) => [name, name])}
      set={(sheet) => change({ ...UNCHOSEN, reading: { sheet }, at: undefined })}
    />
  );
}

export function ReadingOptions(controls: Controls) {
  const { reading } = controls.choices;
  return (
    <details class="reading-options">
      <summary>How to read the file</summary>
      <Row>
        {Object.entries(SETTINGS).map(([setting, [label, ...options]]) => (
          <Select
            key={setting}
            label={label}
            value={reading[setting] as string ?? ""}
            options={[["", "work it out"], ...options]}
            set={(value) => settle(controls, setting, value)}
          />
        ))}
        <label class="select">
          <span>Missing, as in -999 n.d.</span>
          <input
            type="text"
            size={10}
            value={reading.missing?.join(" ") ?? ""}
            onChange={({ currentTarget: { value } }) =>
              settle(controls, "missing", value.match(/\S+/g) ?? "")}
          />
        </label>
      </Row>
    </details>
  );
}

export function Preview({ report }: Required<Pick<Answer, "report">>) {
  const [head, ...rows] = report.preview;
  return (
    <div class="preview" tabIndex={0} role="group" aria-label="The rows as they were read">
      <table class="worksheet">
        <thead>
          <tr>{head.map((name, i) => <th key={i} scope="col">{name}</th>)}</tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>{head.map((_, i) => <td key={i}>{cells[i] ?? "⋮"}</td>)}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
