import { Toggle } from "../controls/inputs.tsx";
import { Row } from "../controls/layout.tsx";
import { Select } from "../controls/Select.tsx";
import type { Choices, Controls } from "./types.ts";

const DEGREES = [1, 2, 3, 4, 5].map((degree): [number, string] => [degree, String(degree)]);
const MOST_PAIRED = 6;
const toggled = <Member,>(list: Member[], member: Member, on: boolean) => [
  ...list.filter((other) => `${other}` !== `${member}`),
  ...on ? [member] : [],
];

/** Which columns go into the fit, and in what form. */
export function Model({ choices, answer: { columns }, change }: Controls) {
  const { y, x, category, interact, weights } = choices;
  const nameOf = new Map(columns.map(([column, name]) => [column, name]));
  const numbers = columns.filter(([, , kind]) => kind === "number").map(([column]) => column);
  const isText = (column: number) =>
    columns.some(([c, , kind]) => c === column && kind === "label");
  const isLogistic = choices.logistic || isText(y);

  /** Drop whatever the change has left without a meaning. */
  function choose(part: Partial<Choices>) {
    const next = { ...choices, ...part }, inX = (column: number) => next.x.includes(column);
    const classifies = next.logistic || isText(next.y);
    const grouped = next.category.filter(inX);
    const isCurvable = next.x.length === 1 && !isText(next.x[0]) && !grouped.length;
    change({
      ...next,
      category: grouped,
      log: next.log.filter((c) => c === next.y ? !classifies : inX(c) && !grouped.includes(c)),
      interact: next.interact.filter((pair) => pair.every(inX)),
      degree: isCurvable ? next.degree : 1,
      weights: classifies || next.weights === next.y ? 0 : next.weights,
      robust: next.robust && !classifies,
      at: part.x || part.category ? undefined : next.at,
    });
  }

  const among = (key: "x" | "log" | "category", column: number, label: string) => (
    <Toggle
      key={`${key}${column}`}
      label={label}
      setting={{
        value: choices[key].includes(column),
        set: (on) => choose({ [key]: toggled(choices[key], column, on) }),
      }}
    />
  );
  const flag = (key: "robust" | "logistic", label: string) => (
    <Toggle
      label={label}
      setting={{ value: choices[key], set: (on) => choose({ [key]: on }) }}
    />
  );
  const paired = x.slice(0, MOST_PAIRED);
  const pairs = paired.flatMap((a, i) => paired.slice(i + 1).map((b) => [a, b]));
  const loggable = [...isLogistic ? [] : [y], ...x]
    .filter((column) => !isText(column) && !category.includes(column))
    .filter((column) => columns.some(([c, , kind]) => c === column && kind !== "date"));

  return (
    <>
      <Row>
        <Select
          label="Predict y"
          value={y}
          options={[...nameOf]}
          set={(next) =>
            choose({
              y: next,
              x: x.map((column) => column === next ? y : column),
              logistic: false,
            })}
        />
        {x.length === 1 && !isText(x[0]) && !category.length && (
          <Select
            label="Degree"
            value={choices.degree}
            options={DEGREES}
            set={(degree) => choose({ degree })}
          />
        )}
      </Row>
      <div class="row" role="group" aria-label="From x">
        <span class="muted">From x</span>
        {[...nameOf].filter(([column]) => column !== y).map(([c, name]) => among("x", c, name))}
      </div>
      <Row>
        {loggable.map((column) => among("log", column, `log of ${nameOf.get(column)}`))}
        {pairs.map((pair) => (
          <Toggle
            key={`${pair}`}
            label={pair.map((column) => nameOf.get(column)).join(" × ")}
            setting={{
              value: interact.some((other) => `${other}` === `${pair}`),
              set: (on) => choose({ interact: toggled(interact, pair, on) }),
            }}
          />
        ))}
      </Row>
      <details class="reading-options">
        <summary>Groups, weights and other models</summary>
        <Row>
          {x.filter((column) => numbers.includes(column))
            .map((column) => among("category", column, `${nameOf.get(column)} is a category`))}
          {!isText(y) && flag("logistic", "y is a yes or a no")}
          {!isLogistic && flag("robust", "Robust standard errors")}
          {!isLogistic && (
            <Select
              label="Weights"
              value={weights}
              options={[
                [0, "none"],
                ...numbers.filter((c) => c !== y).map((c): [number, string] => [c, nameOf.get(c)!]),
              ]}
              set={(column) => choose({ weights: column })}
            />
          )}
        </Row>
      </details>
    </>
  );
}
