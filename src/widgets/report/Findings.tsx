import { extent, ticks } from "d3-array";
import { Label } from "../chart/Label.tsx";
import { Band, Curve, Dots } from "../chart/marks.tsx";
import { Plot } from "../chart/Plot.tsx";
import type { Axis } from "../chart/scale.ts";
import { Columns } from "../controls/layout.tsx";
import { format } from "../maths/format.ts";
import type { Picture, Report } from "./types.ts";

/** An axis for numbers of any size, with ticks short enough for a phone. */
function axisFor(values: number[], label: string): Axis {
  const [low, high] = extent(values.filter(Number.isFinite)) as number[];
  const margin = (high - low || Math.abs(high) || 1) / 20, size = Math.max(-low, high);
  const domain = [low - margin, high + margin];
  const digits = Math.min(12, Math.max(1, Math.ceil(Math.log10(size / margin)) - 1));
  const extreme = size >= 1e7 || margin < 1e-6;
  return {
    domain,
    label,
    ticks: extreme ? ticks(domain[0], domain[1], 2) : undefined,
    count: 3,
    tickText: extreme ? (value) => format(value, `.${digits}e`) : undefined,
    grouped: size >= 1e4, // Years take no comma.
  };
}

export function Scatter({ picture, main }: { picture: Picture; main?: boolean }) {
  const { x, y, curve: [across, heights], bands, marked } = picture;
  const crowded = x.length > 100;
  const xAxis = axisFor(x, picture.x_label);
  return (
    <Plot
      x={xAxis}
      y={axisFor([...y, ...bands[x.length > 5 ? 0 : 1]?.flat() ?? []], picture.y_label)}
      title={picture.title}
      alt={`${picture.title}: ${picture.y_label} against ${picture.x_label}.`}
      aspect={main ? 2.1 : 1.15}
      phoneAspect={main ? 1.2 : 1.7}
    >
      {bands.map(([low, high], i) => (
        <Band key={i} x={across} low={low} high={high} opacity={i ? 0.3 : 0.1} />
      ))}
      <Dots x={x} y={y} size={crowded ? 4 : 7} opacity={crowded ? 0.55 : 1} />
      {across && <Curve x={across} y={heights} role={main ? "fit" : "muted"} size={main ? 2 : 1} />}
      <Dots x={marked.map((row) => row[1])} y={marked.map((row) => row[2])} role="error" size={8} />
      {marked.slice(0, 1).map(([line, x, y]) => (
        <Label
          key={line}
          x={x}
          y={y}
          role="error"
          align={2 * x > xAxis.domain[0] + xAxis.domain[1] ? "left" : "right"}
        >
          line {line}
        </Label>
      ))}
    </Plot>
  );
}

export function Numbers({ report }: { report: Report }) {
  const [head, ...terms] = report.coefficient_table;
  return (
    <>
      <div class="coefficients">
        <table class="worksheet">
          <thead>
            <tr>{head.map((cell) => <th key={cell} scope="col">{cell}</th>)}</tr>
          </thead>
          <tbody>
            {terms.map(([name, ...cells]) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                {cells.map((cell, i) => <td key={i} data-label={head[i + 1]}>{cell}</td>)}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <dl class="readouts">
        {report.measures.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

export function Diagnosis({ report, root }: { report: Report; root: string }) {
  return (
    <>
      <Columns>
        {report.pictures.slice(1).map((picture) => (
          <Scatter
            key={picture.title}
            picture={picture}
          />
        ))}
      </Columns>
      <div class="verdicts">
        {report.verdicts.map(({ assumption, status, evidence, advice, chapter }) => (
          <p key={assumption} data-status={status}>
            <a href={root + chapter}>{assumption}</a> <b>{status}</b>{" "}
            <span>{evidence} {advice}</span>
          </p>
        ))}
      </div>
      <p class="muted">{report.how_to_read}</p>
    </>
  );
}
