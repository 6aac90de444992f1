// Draws a chart that Python made: the twin of src/explainers/figures/drawing.py.
import { ticks } from "d3-array";
import { format } from "../maths/format.ts";
import { Label } from "./Label.tsx";
import { Band, Bars, Curve, Curves, Dots, Rule } from "./marks.tsx";
import { Plot } from "./Plot.tsx";
import type { Axis, Role } from "./scale.ts";

interface AxisData {
  label: string;
  domain: number[];
  named?: [at: number, text: string][];
  log?: boolean;
}

type Heights = { x: number[]; low: number[]; high: number[] };
type Mark =
  & { role: Role; size?: number; opacity?: number; dashed?: boolean }
  & (
    | { kind: "dots" | "line"; x: number[]; y: number[] }
    | { kind: "paths"; x: number[][]; y: number[][] }
    | { kind: "band" | "segments" } & Heights
    | { kind: "bars"; edges: number[]; heights: number[] }
    | { kind: "rule"; x?: number; y?: number }
    | { kind: "label"; text: string } & Omit<Parameters<typeof Label>[0], "children">
  );

export interface ChartData {
  title: string;
  alt: string;
  shape?: [aspect: number, phoneAspect: number];
  x: AxisData;
  y: AxisData;
  marks: Mark[];
}

/** For numbers of any size, with ticks short enough for a phone. */
function axisOf({ label, domain, named, log }: AxisData): Axis {
  if (named) {
    const names = new Map(named);
    return { label, domain, log, ticks: [...names.keys()], tickText: (at) => names.get(at)! };
  }
  const [low, high] = domain, size = Math.max(-low, high), range = high - low;
  if (log) {
    const powers = ticks(Math.log10(low), Math.log10(high), 3).filter(Number.isInteger);
    const marks = powers.length > 1
      ? powers.map((power) => Number(`1e${power}`))
      : ticks(low, high, 3);
    return { label, domain, log, ticks: marks };
  }
  if (size < 1e7 && range > 2e-5) {
    return { label, domain, count: size < 1e4 ? 4 : 3, grouped: size >= 1e4 }; // Years take no comma.
  }
  const digits = Math.min(12, Math.max(1, Math.ceil(Math.log10(size / range))));
  return { label, domain, ticks: ticks(low, high, 2), tickText: (at) => format(at, `.${digits}e`) };
}

function Drawn({ mark }: { mark: Mark }) {
  const { role, size, opacity, dashed } = mark, look = { role, size, opacity, dashed };
  switch (mark.kind) {
    case "dots": {
      const across = size ?? (mark.x.length > 100 ? 4 : 7);
      return (
        <Dots
          x={mark.x}
          y={mark.y}
          role={role}
          size={across}
          opacity={opacity ?? (across < 5 ? 0.6 : 1)}
        />
      );
    }
    case "line":
      return <Curve x={mark.x} y={mark.y} {...look} />;
    case "paths":
      return <Curves paths={mark.x.map((x, i) => ({ x, y: mark.y[i] }))} {...look} />;
    case "band":
      return <Band x={mark.x} low={mark.low} high={mark.high} {...look} />;
    case "segments": {
      const paths = mark.x.map((x, i) => ({ x: [x, x], y: [mark.low[i], mark.high[i]] }));
      return <Curves paths={paths} {...look} />;
    }
    case "bars":
      return <Bars edges={mark.edges} heights={mark.heights} {...look} />;
    case "rule":
      return <Rule x={mark.x} y={mark.y} {...look} />;
    case "label":
      return <Label {...mark}>{mark.text}</Label>;
  }
}

export function Chart(
  { chart, ...shape }: { chart: ChartData; aspect?: number; phoneAspect?: number },
) {
  const { title, alt, x, y, marks, shape: [aspect, phoneAspect] = [] } = chart;
  return (
    <Plot x={axisOf(x)} y={axisOf(y)} {...{ title, alt, aspect, phoneAspect }} {...shape}>
      {marks.map((mark, i) => <Drawn key={i} mark={mark} />)}
    </Plot>
  );
}
