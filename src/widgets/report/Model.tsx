import { Toggle } from "../controls/inputs.tsx";
import { Row } from "../controls/layout.tsx";
import { Select } from "../controls/Select.tsx";
import type { Controls } from "./types.ts";

const DEGREES = [1, 2, 3, 4, 5].map((degree): [number, string] => [degree, String(degree)]);
const toggled = (list: number[], member: number, on: boolean) =>
  on ? [...list, member] : list.filter((other) => other !== member);

/** Which columns go into the fit, and in what form. */
export function Model({ choices, answer, change }: Controls) {
  const { y, x, log } = choices;
  const columns = answer.columns.filter((column) => column[2] !== "label")
    .map(([position, name]): [number, string] => [position, name]);
  const nameOf = new Map(columns);

  function choose(y: number, x: number[]) {
    const kept = log.filter((column) => column === y || x.includes(column));
    change({ y, x, log: kept, degree: x.length > 1 ? 1 : choices.degree, at: undefined });
  }

  return (
    <>
      <Row>
        <Select
          label="Predict y"
          value={y}
          options={columns}
          set={(next) => choose(next, x.map((column) => column === next ? y : column))}
        />
        {x.length === 1 && (
          <Select
            label="Degree"
            value={choices.degree}
            options={DEGREES}
            set={(degree) => change({ degree })}
          />
        )}
      </Row>
      <div class="row" role="group" aria-label="From x">
        <span class="muted">From x</span>
        {columns.filter(([column]) => column !== y).map(([column, name]) => (
          <Toggle
            key={column}
            label={name}
            setting={{ value: x.includes(column), set: (on) => choose(y, toggled(x, column, on)) }}
          />
        ))}
      </div>
      <Row>
        {[y, ...x].filter((column) => nameOf.has(column)).map((column) => (
          <Toggle
            key={column}
            label={`log of ${nameOf.get(column)}`}
            setting={{
              value: log.includes(column),
              set: (on) => change({ log: toggled(log, column, on) }),
            }}
          />
        ))}
      </Row>
    </>
  );
}
