import type { ComponentChildren } from "preact";
import type { Role } from "../chart/scale.ts";
import { Letter } from "../controls/Equation.tsx";
import { Value } from "../controls/results.tsx";
import { heightAt, type Line, type LineFit, residualsOf, sum } from "../maths/line.ts";

interface Props {
  x: number[];
  y: number[];
  fit: LineFit;
  /** The line whose residuals fill the last three rows. */
  line: Line;
}

/** The hand calculation, with a column for each point so that it fits a phone. */
export function DeviationTable({ x, y, fit, line }: Props) {
  const dx = x.map((value) => value - fit.xMean), dy = y.map((value) => value - fit.yMean);
  const residuals = residualsOf(line, x, y);
  const xGap = (
    <>
      <Letter of="x" />−<Letter of="x" accent="bar" />
    </>
  );
  const yGap = (
    <>
      <Letter of="y" />−<Letter of="y" accent="bar" />
    </>
  );

  const row = (name: string, heading: ComponentChildren, values: number[], role?: Role) => (
    <tr class={role && "summed"}>
      <th scope="row">{heading}</th>
      {values.map((value, i) => (
        <td key={i}>
          <Value name={`table.${name}.${i}`} value={value} show=".2f" />
        </td>
      ))}
      <td>
        <Value name={`sums.${name}`} value={sum(values)} show=".2f" role={role} />
      </td>
    </tr>
  );

  return (
    <table class="worksheet">
      <thead>
        <tr>
          <th scope="col">point</th>
          {x.map((_, i) => <th key={i} scope="col">{i + 1}</th>)}
          <th scope="col">sum</th>
        </tr>
      </thead>
      <tbody>
        {row("x", <Letter of="x" />, x)}
        {row("y", <Letter of="y" />, y)}
        {row("dx", xGap, dx)}
        {row("dy", yGap, dy)}
        {row("product", "product", dx.map((value, i) => value * dy[i]), "mean")}
        {row(
          "dx_squared",
          <>
            ({xGap})<sup>2</sup>
          </>,
          dx.map((value) => value ** 2),
          "mean",
        )}
        {row("fitted", <Letter of="y" accent="hat" />, x.map((value) => heightAt(line, value)))}
        {row("residual", <Letter of="e" />, residuals)}
        {row(
          "residual_squared",
          <>
            <Letter of="e" />
            <sup>2</sup>
          </>,
          residuals.map((e) => e ** 2),
          "error",
        )}
      </tbody>
    </table>
  );
}
